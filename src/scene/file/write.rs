//! Writes values into a scene file's tables, leaving alone every line that is still right.

use std::collections::BTreeMap;

use toml_edit::{Array, ArrayOfTables, InlineTable, Item, Table, TableLike};

use crate::parameters::{Field, Kinds, Parameters, Value, preset_values};

/// Sets `key`, and keeps the comments round it.
pub fn put_value(table: &mut dyn TableLike, key: &str, value: &Value) {
    let mut new = value.to_toml();
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) if Value::from_toml(old) == *value => {}
        Some(old) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        None => append(table, key, new),
    }
}

fn append(table: &mut dyn TableLike, key: &str, value: toml_edit::Value) {
    // The space before an inline table's closing brace would else come before the new comma.
    if let Some(last) = table.iter_mut().last().and_then(|(_, item)| item.as_value_mut()).map(|last| last.decor_mut())
        && last.suffix().and_then(|suffix| suffix.as_str()) == Some(" ")
    {
        last.set_suffix("");
    }
    table.insert(key, value.into());
}

/// Writes each field that the table would not give as it stands. `blank` holds what it gives when empty.
pub fn put_fields(table: &mut dyn TableLike, fields: Vec<Field>, blank: Vec<Field>) {
    for (field, mut as_written) in fields.into_iter().zip(blank) {
        let key = field.spec.alias.filter(|alias| table.contains_key(alias)).unwrap_or(field.key);
        let readable =
            table.get(key).and_then(Item::as_value).is_none_or(|old| as_written.set(&Value::from_toml(old)).is_ok());
        if !readable || as_written.slot.value() != field.slot.value() {
            put_value(table, key, &field.slot.value());
        }
    }
}

/// The table `key`, added if it is not there.
pub fn table_in<'a>(parent: &'a mut dyn TableLike, key: &str) -> &'a mut dyn TableLike {
    let item = parent.entry(key).or_insert(Item::Table(Table::new()));
    item.as_table_like_mut().expect("the text has been read as a scene")
}

pub fn put_table<P: Parameters + Clone + Default>(parent: &mut dyn TableLike, key: &str, value: Option<&P>) {
    match value {
        Some(value) => put_fields(table_in(parent, key), value.clone().fields(), P::default().fields()),
        None => _ = parent.remove(key),
    }
}

pub fn put_kind<K: Kinds + Clone>(parent: &mut dyn TableLike, key: &str, value: &K, inline: bool) {
    if inline && !parent.contains_key(key) {
        append(parent, key, InlineTable::new().into());
    }
    let (table, kind) = (table_in(parent, key), Value::Text(value.kind().into()));
    if table.get("kind").and_then(Item::as_value).map(Value::from_toml).as_ref() != Some(&kind) {
        let stale: Vec<String> = table.iter().map(|(key, _)| key.to_owned()).filter(|key| key != "kind").collect();
        stale.iter().for_each(|key| _ = table.remove(key));
        put_value(table, "kind", &kind);
    }
    let keys = |table: &dyn TableLike| table.iter().map(|(key, _)| key.to_owned()).collect::<Vec<_>>();
    let before = keys(table);
    let mut blank = put_preset(table, value);
    put_fields(table, value.clone().fields(), blank.fields());
    if keys(table) != before
        && let Some(inline) = parent.get_mut(key).and_then(Item::as_inline_table_mut)
    {
        inline.fmt();
    }
}

/// The table `key`, with one entry for each of `values` and no other.
pub fn put_named_kinds<K: Kinds + Clone>(parent: &mut dyn TableLike, key: &str, values: &BTreeMap<String, K>) {
    let written = parent.get(key).and_then(Item::as_table_like).into_iter().flat_map(|table| table.iter());
    let stale: Vec<String> =
        written.map(|(name, _)| name.to_owned()).filter(|name| !values.contains_key(name)).collect();
    if values.is_empty() {
        if !stale.is_empty() {
            parent.remove(key);
        }
        return;
    } else if !parent.contains_key(key) {
        parent.insert(key, Item::Table(Table::new()));
    }
    let table = table_in(parent, key);
    stale.iter().for_each(|name| _ = table.remove(name));
    values.iter().for_each(|(name, value)| put_kind(table, name, value, true));
}

/// Names the preset that `value` has, unless the table gives its values already. Returns what the
/// table stands for without its other keys.
fn put_preset<K: Kinds + Clone>(table: &mut dyn TableLike, value: &K) -> K {
    let read = |table: &dyn TableLike, key: &str| table.get(key).and_then(Item::as_value).map(Value::from_toml);
    let mut blank = K::of_kind(value.kind()).expect("its own kind");
    if let Some(Value::Text(name)) = read(table, "preset") {
        _ = blank.apply_preset(&name);
    }
    let Some(wanted) = value.clone().preset() else { return blank };
    let mut as_written = blank.clone();
    preset_values(wanted).for_each(|(key, _)| _ = read(table, key).map(|value| as_written.set(key, &value)));
    if as_written.preset() != Some(wanted) {
        preset_values(wanted).for_each(|(key, _)| _ = table.remove(key));
        put_value(table, "preset", &Value::Text(wanted.0.into()));
        _ = blank.apply_preset(wanted.0);
    }
    blank
}

/// Writes each of `items` into the table at its place in the list `key`, which grows as needed.
pub fn put_list<T>(root: &mut Table, key: &str, items: impl Iterator<Item = T>, put: impl Fn(&mut dyn TableLike, T)) {
    for (place, item) in items.enumerate() {
        match root.entry(key).or_insert(ArrayOfTables::new().into()) {
            Item::ArrayOfTables(tables) if place == tables.len() => {
                let mut table = Table::new();
                put(&mut table, item);
                tables.push(table);
            }
            Item::Value(toml_edit::Value::Array(values)) if place == values.len() => {
                let mut table = InlineTable::new();
                put(&mut table, item);
                push_on_a_new_line(values, table);
            }
            list => put(list[place].as_table_like_mut().expect("the text has been read as a scene"), item),
        }
    }
}

fn push_on_a_new_line(values: &mut Array, table: InlineTable) {
    // The comment at the end of the last line stays with that line.
    let suffix = values.iter_mut().last().map(|last| {
        let suffix = last.decor().suffix().and_then(|suffix| suffix.as_str()).unwrap_or_default().to_owned();
        last.decor_mut().set_suffix("");
        suffix
    });
    let before = suffix.unwrap_or_default() + values.trailing().as_str().unwrap_or_default();
    values.push_formatted(toml_edit::Value::from(table).decorated(format!("{}\n  ", before.trim_end()), ""));
    values.set_trailing_comma(true);
    values.set_trailing("\n");
}
