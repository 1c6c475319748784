//! What a schema asks of a value, once its data type has been followed down to a primitive.

use std::sync::Arc;

use tosca_syntax::yaml::{Node, Value};

use super::units::Units;
use super::{Lookup, Refined, TypeId, Types};
use crate::dialect::Call;
use crate::model::{Constraint, Kind, Name, Parameter, Schema};

/// A data type can require a field of its own type.
const PLACEHOLDER_DEPTH: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub enum Base {
    String,
    Integer,
    Float,
    Boolean,
    Bytes,
    Null,
    Timestamp,
    Version,
    Range,
    Scalar(Arc<Units>),
    List,
    Map,
    /// A map of the properties of this data type.
    Complex(TypeId),
    /// There is no type, or it is unknown.
    Any,
}

impl Base {
    pub fn of_primitive(name: &str) -> Self {
        match name {
            "string" => Self::String,
            "integer" => Self::Integer,
            "float" => Self::Float,
            "boolean" => Self::Boolean,
            "bytes" => Self::Bytes,
            "null" | "nil" => Self::Null,
            "timestamp" => Self::Timestamp,
            "version" => Self::Version,
            "range" => Self::Range,
            "list" => Self::List,
            "map" | "dict" => Self::Map,
            _ => Units::built_in(name).map_or(Self::Any, Self::Scalar),
        }
    }

    /// Whether its values are written as strings.
    pub fn is_textual(&self) -> bool {
        matches!(self, Self::String | Self::Bytes | Self::Timestamp | Self::Version | Self::Scalar(_))
    }
}

#[derive(Clone, Debug)]
pub struct Shape<'a> {
    pub base: Base,
    /// The type as it is written.
    pub name: Option<&'a Name>,
    pub constraints: Vec<&'a Constraint>,
    keys: Vec<&'a Schema>,
    entries: Vec<&'a Schema>,
}

impl Shape<'_> {
    pub fn of(base: Base) -> Self {
        Self { base, name: None, constraints: Vec::new(), keys: Vec::new(), entries: Vec::new() }
    }

    pub fn has_key_schema(&self) -> bool {
        !self.keys.is_empty()
    }

    pub fn has_entry_schema(&self) -> bool {
        !self.entries.is_empty()
    }
}

impl Types {
    /// `schemas` refine one another, oldest first. All of their constraints hold.
    pub fn shape<'a>(&'a self, schemas: impl IntoIterator<Item = &'a Schema>) -> Shape<'a> {
        let mut schemas: Vec<_> = schemas.into_iter().collect();
        let name = schemas.iter().rev().find_map(|schema| schema.type_name.as_ref());
        let base = match name.map(|name| (name, self.lookup(Kind::Data, name))) {
            Some((_, Lookup::Found(id))) => {
                let inherited: Vec<_> = self.lineage(id).map(|id| &self.def(id).schema).collect();
                schemas.splice(0..0, inherited.into_iter().rev());
                self.base(id)
            }
            Some((name, _)) => self.primitive(name),
            None => Base::Any,
        };
        Shape {
            base,
            name,
            constraints: schemas.iter().flat_map(|schema| &schema.constraints).collect(),
            keys: schemas.iter().filter_map(|schema| schema.key.as_deref()).collect(),
            entries: schemas.iter().filter_map(|schema| schema.entry.as_deref()).collect(),
        }
    }

    pub fn shape_of<'a>(&'a self, property: &'a Refined<Parameter>) -> Shape<'a> {
        // Before 1.3 nothing says that constraints add up, and a definition that has its own replaces them.
        let replaces = |schema: &&Schema| {
            let is_lenient = |name: &Name| !self.sources.document(name.span.file).rules().strict_refinement;
            let mut nested = std::iter::successors(Some(*schema), |schema| schema.entry.as_deref());
            schema.type_name.as_ref().is_some_and(is_lenient) && nested.any(|schema| !schema.constraints.is_empty())
        };
        let schemas: Vec<_> = property.schemas().collect();
        self.shape(schemas[schemas.iter().rposition(replaces).unwrap_or(0)..].iter().copied())
    }

    /// The call that a value of this shape is. Before 2.0, a map whose one key is a property of its type is data.
    pub fn call<'n>(&self, node: &'n Node, shape: &Shape<'_>) -> Option<Call<'n>> {
        let document = self.sources.document(node.span().file);
        let call = document.dialect.call(node)?;
        let is_property =
            matches!(shape.base, Base::Complex(id) if self.features(Some(id)).properties.contains_key(call.name));
        (document.rules().has_paths || !is_property).then_some(call)
    }

    /// The shape of a data type's own values.
    pub fn shape_of_type(&self, id: TypeId) -> Shape<'_> {
        let inherited: Vec<_> = self.lineage(id).map(|id| &self.def(id).schema).collect();
        Shape { base: self.base(id), name: Some(&self.def(id).name), ..self.shape(inherited.into_iter().rev()) }
    }

    /// Whether `better` surely means what the ill-spelt `written` does. A unit in another case may be another size:
    /// `mW` is not `MW`. Only the built-in units are known to have no such pair that one of them lacks.
    pub fn only_respells(&self, written: &str, better: &str, shape: &Shape<'_>) -> bool {
        let Base::Scalar(units) = &shape.base else { return true };
        let declares_units = |id: &TypeId| self.def(*id).scalar.is_some();
        let lineage = self.find(Kind::Data, shape.name).into_iter().flat_map(|id| self.lineage(id));
        let is_built_in = lineage.filter(declares_units).all(|id| self.document(id).is_built_in());
        let keeps_unit = better.rsplit(' ').next().is_some_and(|unit| written.trim_end().ends_with(unit));
        units.lenient || is_built_in || keeps_unit
    }

    pub fn key_shape<'a>(&'a self, shape: &Shape<'a>) -> Shape<'a> {
        self.shape(shape.keys.iter().copied())
    }

    pub fn entry_shape<'a>(&'a self, shape: &Shape<'a>) -> Shape<'a> {
        self.shape(shape.entries.iter().copied())
    }

    /// Some value of the property's type.
    pub fn placeholder(&self, def: &Refined<Parameter>) -> Value {
        self.placeholder_within(def, PLACEHOLDER_DEPTH)
    }

    fn placeholder_within(&self, def: &Refined<Parameter>, depth: usize) -> Value {
        let shape = self.shape_of(def);
        if let Some(choice) = shape.constraints.iter().find_map(|constraint| constraint.choices()?.first()) {
            return Value::of(choice);
        }
        match &shape.base {
            Base::Integer | Base::Float => Value::Plain("1".into()),
            Base::Boolean => Value::Plain("false".into()),
            Base::Null => Value::Plain("null".into()),
            Base::Version => "1.0.0".into(),
            Base::Timestamp => "2000-01-01T00:00:00Z".into(),
            Base::Range => Value::list([Value::Plain("1".into()), Value::Plain("1".into())]).in_flow(),
            Base::Scalar(units) => format!("1 {}", units.factors.first().map_or("", |(unit, _)| unit)).as_str().into(),
            Base::List => Value::list([]),
            Base::Complex(id) if depth > 0 => {
                let required = self.features(Some(*id)).properties.iter().filter(|(_, def)| self.needs_value(def));
                Value::map(required.map(|(name, def)| (name.as_str(), self.placeholder_within(def, depth - 1))))
            }
            Base::Map | Base::Complex(_) => Value::map([]),
            Base::Bytes => "".into(),
            Base::String | Base::Any => "change-me".into(),
        }
    }

    fn primitive(&self, name: &Name) -> Base {
        let document = self.sources.document(name.span.file);
        match Base::of_primitive(name) {
            base if document.dialect.borrowed_primitives().contains(&&**name) => base,
            _ if !self.is_primitive(Kind::Data, name) => Base::Any,
            Base::String if document.rules().loosely_typed => Base::Any,
            base => base,
        }
    }

    /// The primitive type that a data type derives from, as its oldest ancestor writes it.
    pub fn primitive_ancestor(&self, id: TypeId) -> Option<&Name> {
        self.def(self.lineage(id).last()?).parent.as_ref().filter(|name| self.is_primitive(Kind::Data, name))
    }

    pub fn base(&self, id: TypeId) -> Base {
        match self.primitive_ancestor(id) {
            Some(name) if name.text == "scalar" => self.units(id).map_or(Base::Any, |units| Base::Scalar(units.into())),
            Some(name) => self.primitive(name),
            // A type without properties says nothing about its values.
            None if self.is_rooted(id) && !self.features(Some(id)).properties.is_empty() => Base::Complex(id),
            None => Base::Any,
        }
    }
}
