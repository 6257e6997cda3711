//! The demons, elementals and lords that a scenario can select by name.

use alloc::{format, vec::Vec};

use rules_core::{Known, Named};

use crate::{
    Barrier, Class, Demon, Traits, Variety,
    elemental::{Element, Elemental},
    lord::{Kind, Lord},
};

/// Lists a demon of each class, variety and barrier, since the text names no individual demon.
pub(crate) fn list_demons() -> Vec<Known<Demon>> {
    let classes = Class::ALL
        .iter()
        .map(|&class| Demon { name: format!("demon of {class}"), ..Demon::new(class) });
    let build_demon =
        |variety: Variety| Demon { variety: Some(variety), ..Demon::new(variety.class()) };
    let varieties = Variety::ALL.iter().map(|&variety| Demon {
        name: match variety {
            Variety::Weapon | Variety::Fighter | Variety::Armour => format!("demon {variety}"),
            _ => variety.name().replace('-', " "),
        },
        ..build_demon(variety)
    });
    let barriers = Barrier::ALL.iter().map(|&barrier| Demon {
        name: format!("demon {barrier}"),
        traits: Traits { barrier: Some(barrier), ..Traits::default() },
        ..build_demon(Variety::Armour)
    });
    classes.chain(varieties).chain(barriers).map(Known::from).collect()
}

/// Lists an elemental of each element.
pub(crate) fn list_elementals() -> Vec<Known<Elemental>> {
    let build_entry =
        |&element: &Element| Elemental { element, name: element.words().into() }.into();
    Element::ALL.iter().map(build_entry).collect()
}

/// Lists each lord that the text names.
pub(crate) fn list_lords() -> Vec<Known<Lord>> {
    let list_kind = |&kind: &Kind| {
        kind.roll_call().iter().map(move |lord| Lord::new(kind, lord.name.into()).into())
    };
    Kind::ALL.iter().flat_map(list_kind).collect()
}
