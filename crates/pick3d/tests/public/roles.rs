//! Targets, blockers and absent objects.

use pick3d::{Filter, Object, ObjectId, Role};

use crate::support::*;

#[test]
fn layers_and_closures_can_each_say_all_three() {
    let scene = scene([square(1.0).with_layers(2), square(0.0)]);
    let cases = [
        (Role::Target, (3, 0), Some(0)),
        (Role::Blocker, (1, 2), None),
        (Role::Absent, (1, 0), Some(1)),
    ];
    for (wall, (targets, blockers), wanted) in cases {
        let roles =
            |_: ObjectId, object: &Object| if object.tag() == 0 { wall } else { Role::Target };
        for filter in
            [Filter::new().with_layers(targets, blockers), Filter::new().with_roles(&roles)]
        {
            let query = down(1.0, 0.0).with_filter(filter);
            assert_eq!(tag(&scene, query), wanted);
            assert_eq!(
                tags(&scene, query),
                if wall == Role::Target { vec![0, 1] } else { vec![1] }
            );
        }
    }
}

#[test]
fn a_blocker_hides_by_priority_and_then_by_depth() {
    let seen = |z, priority| {
        let scene = scene([square(z).with_layers(2).with_priority(priority), square(0.0)]);
        tag(&scene, down(1.0, 0.0).with_filter(Filter::new().with_layers(1, 2))).is_some()
    };
    assert!(seen(-1.0, 0) && seen(0.0, 0) && seen(1.0, -1));
    assert!(!seen(1.0, 0) && !seen(-1.0, 1));
}

#[test]
fn a_closure_cannot_bring_back_what_is_hidden() {
    let scene = scene([square(1.0).with_visible(false), square(0.0)]);
    let filter = Filter::new().with_roles(&|_, _| Role::Target);
    assert_eq!(tags(&scene, down(1.0, 0.0).with_filter(filter)), [1]);
}
