//! Writes values into a scene file's tables, leaving alone every line that is still right.

use std::cmp::Reverse;

use toml_edit::{ArrayOfTables, InlineTable, Item, Table, TableLike};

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
        None => _ = table.insert(key, new.into()),
    }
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
    if inline {
        parent.entry(key).or_insert(InlineTable::new().into());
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

/// Writes `[[key]]` for each of `items`. An item takes over the table, and so the comments, of
/// the one among `written` that it is most like, by a `likeness` that is 0 for strangers.
pub fn put_list<T: PartialEq>(
    root: &mut Table,
    key: &str,
    written: &[T],
    items: &[T],
    likeness: impl Fn(&T, &T) -> u32,
    put: impl Fn(&mut Table, &T),
) {
    /// How many deleted neighbours are looked past.
    const LOOKAHEAD: usize = 64;
    let old = root.remove(key).and_then(|item| item.into_array_of_tables().ok());
    let mut old: Vec<Option<Table>> = old.into_iter().flatten().map(Some).collect();
    let start = old.first().and_then(|table| table.as_ref()?.position());
    let (mut tables, mut next) = (ArrayOfTables::new(), 0);
    for (place, item) in items.iter().enumerate() {
        let ahead = (next..written.len().min(old.len())).take(LOOKAHEAD);
        // The table of a later item that has not changed is neither taken nor passed.
        let free = |&index: &usize| !items[place + 1..].iter().take(LOOKAHEAD).any(|later| *later == written[index]);
        let best = ahead.clone().take(1).find(|&index| written[index] == *item).or_else(|| {
            let alike = ahead.take_while(free).map(|index| (likeness(item, &written[index]), index));
            alike
                .filter(|&(likeness, _)| likeness > 0)
                .min_by_key(|&(likeness, _)| Reverse(likeness))
                .map(|best| best.1)
        });
        let mut table =
            best.and_then(|index| old[std::mem::replace(&mut next, index + 1).max(index)].take()).unwrap_or_default();
        // A new table is written after the one before it, so the first needs a place of its own.
        if tables.is_empty() && table.position().is_none() {
            table.set_position(start);
        }
        put(&mut table, item);
        tables.push(table);
    }
    if !tables.is_empty() {
        root.insert(key, tables.into());
    }
}
