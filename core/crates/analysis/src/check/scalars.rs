//! TOSCA 2.0's scalar types: their units, prefixes and canonical unit must agree.

use super::Checker;
use crate::diagnostic::{Code, listed};
use crate::model::{Kind, Schema};
use crate::references::Scope;
use crate::types::{Base, Shape, TypeId};

impl Checker<'_> {
    pub(super) fn scalar_type(&self, id: TypeId) {
        let types = self.types;
        let def = self.types.def(id);
        let invalid = |span, message: String| self.report(Code::InvalidDefinition, span, message);
        let is_scalar = types.primitive_ancestor(id).is_some_and(|name| name.text == "scalar");
        if is_scalar && types.parent(id).is_none() && def.scalar.as_ref().is_none_or(|scalar| scalar.units.is_empty()) {
            return self.report(Code::MissingKey, def.name.span, "a scalar type needs the key `units`");
        }
        let Some(scalar) = def.scalar.as_ref().filter(|_| types.is_rooted(id)) else { return };
        if !is_scalar {
            return invalid(
                scalar.span,
                format!("`{}` does not derive from `scalar`, so it cannot have units", def.name),
            );
        }
        let inherited =
            types.parent(id).map(|parent| types.inherited(parent, |def| def.scalar.as_ref()?.number_type.as_ref()));
        let schema =
            Schema { type_name: scalar.number_type.as_ref().or(inherited.flatten()).cloned(), ..Schema::default() };
        let shape = match (types.shape([&schema]), &schema.type_name) {
            (_, None) => Shape::of(Base::Float),
            (shape, _) if matches!(shape.base, Base::Integer | Base::Float) => shape,
            (_, Some(name))
                if types.find(Kind::Data, Some(name)).is_none() && !types.is_primitive(Kind::Data, name) =>
            {
                return;
            }
            (_, Some(name)) => {
                return invalid(
                    name.span,
                    format!(
                        "a scalar's `data_type` must be `integer` or `float`, or derive from one, and `{name}` does not"
                    ),
                );
            }
        };
        if let (Some(new), Some(old)) = (&scalar.number_type, inherited)
            && new.text != old.map_or("float", |name| name)
        {
            self.report(Code::InvalidRefinement, new.span, "a derived scalar type cannot change its `data_type`");
        }
        let before = self.found.borrow().len();
        for entry in scalar.units.iter().chain(&scalar.prefixes) {
            self.value(&entry.value, entry.key.span(), &shape, entry.name(), Scope::default());
        }
        let Some(units) = types.units(id).filter(|_| self.found.borrow().len() == before) else { return };
        let canonical: Vec<_> =
            units.factors.iter().filter(|(_, factor)| *factor == 1.0).map(|(unit, _)| unit).collect();
        match types.inherited(id, |def| def.scalar.as_ref()?.canonical_unit.as_ref()) {
            _ if canonical.is_empty() => {
                invalid(scalar.span, "one unit, with its prefix if there are any, must have the multiplier 1".into())
            }
            Some(unit) if !canonical.contains(&&unit.text) => {
                invalid(
                    unit.span,
                    format!("the canonical unit must be one whose multiplier is 1: {}", listed(canonical, "or")),
                );
            }
            None if canonical.len() > 1 => {
                self.report(
                    Code::MissingKey,
                    scalar.span,
                    format!(
                        "{} each have the multiplier 1, so `canonical_unit` must choose one",
                        listed(canonical, "and")
                    ),
                );
            }
            _ => {}
        }
    }
}
