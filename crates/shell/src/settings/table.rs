//! Settings by their dotted keys, to and from TOML.

use anyhow::{Context, Result, bail};
use toml::{Table, Value};

use super::{Entry, Field, Group, Setting};

/// One value of a group, however deeply it is nested.
pub struct Leaf<'a> {
    /// Such as `camera.eye`.
    pub key: String,
    /// What it is for.
    pub help: &'static str,
    /// The value and its control.
    pub setting: Box<dyn Setting + 'a>,
}

/// Every value in `group`, in the order of its declaration.
pub fn leaves(group: &mut dyn Group) -> Vec<Leaf<'_>> {
    fn collect<'a>(fields: Vec<Field<'a>>, prefix: &str, leaves: &mut Vec<Leaf<'a>>) {
        for Field { key, help, entry } in fields {
            match entry {
                Entry::Value(setting) => {
                    leaves.push(Leaf { key: format!("{prefix}{key}"), help, setting })
                }
                Entry::Group(fields) => collect(fields, &format!("{prefix}{key}."), leaves),
            }
        }
    }
    let mut leaves = Vec::new();
    collect(group.fields(), "", &mut leaves);
    leaves
}

/// Carries out `KEY=VALUE`, where the value is TOML or a bare word.
pub fn assign(group: &mut dyn Group, assignment: &str) -> Result<()> {
    let (key, text) = assignment.split_once('=').with_context(|| {
        format!("`{assignment}` has no `=`; write KEY=VALUE, such as view=normals")
    })?;
    let (key, text) = (key.trim(), text.trim());
    let leaves = &mut leaves(group);
    match text.parse::<Value>() {
        // A file may well be called `2024`.
        Ok(value) => set(leaves, key, &value).or_else(|error| match value {
            Value::String(_) => Err(error),
            _ => set(leaves, key, &text.into()).map_err(|_| error),
        }),
        Err(_) => set(leaves, key, &text.into()),
    }
}

/// Sets everything that `table` mentions. An error can leave the earlier values set.
pub(super) fn apply(group: &mut dyn Group, table: &Table) -> Result<()> {
    let leaves = &mut leaves(group);
    table.iter().try_for_each(|(key, value)| set(leaves, key, value))
}

pub(super) fn to_table(fields: Vec<Field<'_>>) -> Table {
    let entry = |field: Field<'_>| match field.entry {
        Entry::Value(setting) => (field.key.to_owned(), setting.get()),
        Entry::Group(fields) => (field.key.to_owned(), Value::Table(to_table(fields))),
    };
    fields.into_iter().map(entry).collect()
}

fn set(leaves: &mut [Leaf<'_>], key: &str, value: &Value) -> Result<()> {
    if let Some(leaf) = leaves.iter_mut().find(|leaf| leaf.key == key) {
        if !leaf.setting.set(value) {
            bail!("{key} must be {}, not {}", leaf.setting.expects(), excerpt(&value.to_string()));
        }
        return Ok(());
    }
    let inside = leaves.iter().find(|leaf| leaf.key.starts_with(&format!("{key}.")));
    match (value, inside) {
        (Value::Table(table), _) if inside.is_some() || !table.is_empty() => table
            .iter()
            .try_for_each(|(inner, value)| set(leaves, &format!("{key}.{inner}"), value)),
        (_, Some(leaf)) => {
            bail!("{key} is a group of settings; set one in it, such as {}", leaf.key)
        }
        (_, None) => {
            let key = excerpt(key);
            let likeness = |leaf: &&Leaf<'_>| (1e3 * strsim::sorensen_dice(&key, &leaf.key)) as u32;
            let guess = leaves.iter().max_by_key(likeness).filter(|leaf| likeness(leaf) > 400);
            let guess = guess.map_or(String::new(), |leaf| format!("did you mean {}? ", leaf.key));
            bail!("there is no setting called {key}; {guess}--print-settings lists them all")
        }
    }
}

/// Enough of someone's text for them to find it by.
pub(super) fn excerpt(text: &str) -> String {
    text.char_indices()
        .nth(80)
        .map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}
