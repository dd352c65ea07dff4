pub fn halve(texels: &[u8], width: usize, height: usize) -> Vec<u8> {
    let mut halved = Vec::new();
    for row in (0..height).step_by(2) {
        for column in (0..width).step_by(2) {
            let first = row * width + column;
            let four = [first, first + 1, first + width, first + width + 1];
            let sum: u32 = four.into_iter().map(|index| u32::from(texels[index])).sum();
            // Adding half the divisor rounds to the nearest, so that levels do not get darker.
            halved.push(((sum + 2) / 4) as u8);
        }
    }
    halved
}
