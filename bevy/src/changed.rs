//! `Changed<T>`, many times faster over many entities that stand still.

use bevy_ecs::change_detection::Tick;
use bevy_ecs::prelude::*;
use bevy_ecs::query::ArchetypeFilter;

/// Bevy's filter tests one entity at a time. A run of ticks can be tested with a few vector instructions.
const RUN: usize = 16;

pub(crate) fn for_each_changed<T: Component, F: ArchetypeFilter>(
    query: &Query<(Entity, Ref<T>), F>,
    mut visit: impl FnMut(Entity, &T),
) {
    // An app that disables entities by a sparse component has no slices.
    let Ok(tables) = query.contiguous_iter() else {
        return query.iter().filter(|it| it.1.is_changed()).for_each(|it| visit(it.0, &it.1));
    };
    for (entities, column) in tables {
        let (last_run, this_run) = (column.last_run_tick(), column.this_run_tick());
        let (ticks, values) = (column.changed_ticks_slice(), column.into_inner());
        let is_new = |tick: &Tick| tick.is_newer_than(last_run, this_run);
        // It admits all that `is_new` does, with one subtraction.
        let span = this_run.get().wrapping_sub(last_run.get());
        let may_be_new = |tick: &Tick| this_run.get().wrapping_sub(tick.get()) < span;
        let (runs, _) = ticks.as_chunks::<RUN>();
        let busy = (0..runs.len())
            .filter(|&at| runs[at].iter().fold(false, |any, it| any | may_be_new(it)));
        for start in busy.chain([runs.len()]).map(|at| at * RUN) {
            for at in (start..ticks.len().min(start + RUN)).filter(|&at| is_new(&ticks[at])) {
                visit(entities[at], &values[at]);
            }
        }
    }
}
