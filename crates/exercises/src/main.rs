//! Each exercise is three files of one name: the function to fill in, in `yours/`, one way of
//! writing it, in `solutions/`, and what marks it, in `checks/`.

mod checks;
mod marking;
mod solutions;
mod yours;

use std::process::ExitCode;

use clap::Parser;
use clap::builder::PossibleValuesParser;

use marking::Verdict;

struct Exercise {
    name: &'static str,
    module: &'static str,
    chapter: &'static str,
    check_yours: fn() -> Verdict,
    #[cfg(test)]
    check_solution: fn() -> Verdict,
}

macro_rules! exercises {
    ($($name:literal, $module:ident::$function:ident, $chapter:literal;)*) => {
        const EXERCISES: &[Exercise] = &[$(Exercise {
            name: $name,
            module: stringify!($module),
            chapter: $chapter,
            check_yours: || checks::$module::check(yours::$module::$function),
            #[cfg(test)]
            check_solution: || checks::$module::check(solutions::$module::$function),
        }),*];
    };
}

exercises! {
    "grid-vertex", grid_vertex::position, "grid.md";
    "grid-indices", grid_indices::triangles, "grid.md";
    "project", project::pixel, "cameras.md";
    "weld", weld::weld, "index-buffers.md";
    "torus-vertex", torus_vertex::vertex, "torus.md";
    "seam", seam::unrolled_torus, "torus.md";
    "normals", normals::smooth_normals, "normals.md";
    "specular", specular::specular_term, "lights.md";
    "mipmap", mipmap::halve, "textures.md";
    "fog", fog::fogged, "fog.md";
    "height", height::height_at, "ground.md";
    "detail-level", detail_level::coarsest_level, "open-world.md";
}

#[derive(Parser)]
#[command(about, bin_name = "cargo exercise")]
struct Arguments {
    /// The exercise to check. Without one, all are listed
    #[arg(value_parser = PossibleValuesParser::new(EXERCISES.iter().map(|e| e.name)))]
    name: Option<String>,
}

fn main() -> ExitCode {
    marking::hush_panics();
    let name = Arguments::parse().name;
    let Some(exercise) = EXERCISES.iter().find(|e| Some(e.name) == name.as_deref()) else {
        for Exercise { name, chapter, check_yours, .. } in EXERCISES {
            let state = if check_yours().is_ok() { "done" } else { "to do" };
            println!("{name:<14}{state:<8}docs/{chapter}");
        }
        return ExitCode::SUCCESS;
    };
    let Exercise { name, module, chapter, .. } = exercise;
    match (exercise.check_yours)() {
        Ok(()) => {
            println!("{name}: right in every case.\n");
            println!("Compare yours with crates/exercises/src/solutions/{module}.rs");
            ExitCode::SUCCESS
        }
        Err(diagnosis) => {
            println!("{name}: not yet.\n\n{diagnosis}\n");
            println!("Edit crates/exercises/src/yours/{module}.rs, with docs/{chapter} to hand.");
            ExitCode::FAILURE
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_solution_passes() {
        for exercise in EXERCISES {
            assert_eq!((exercise.check_solution)(), Ok(()), "{}", exercise.name);
        }
    }

    #[test]
    #[ignore = "true only until a reader does the exercises; .ci/book runs it"]
    fn every_starter_is_told_what_to_do_first() {
        let first_steps: [&str; EXERCISES.len()] = [
            "ground is flat",
            "winds clockwise",
            "Divide by the depth",
            "Nothing is shared",
            "middle of the tube",
            "whole texture, backwards",
            "straight up",
            "diffuse term",
            "picks one texel",
            "no fog",
            "staircase",
            "coarser level would do",
        ];
        for (exercise, words) in EXERCISES.iter().zip(first_steps) {
            marking::assert_says((exercise.check_yours)(), words);
        }
    }
}
