//! The list of games, and what the bindings need from each.

mod alfred;
mod ezra;

use cardrules_core::games::alfred::Alfred;
use cardrules_core::games::ezra::Ezra;
use cardrules_core::learning::Encodable;
use cardrules_core::search::Strategy;
use cardrules_core::{Game, Logged, Rules};
use pyo3::prelude::*;

use crate::errors::rules_error;
use crate::objects::{Import, Object};
use crate::table::Table;

/// Defines the types that hold any one game, and the macros that look inside them.
macro_rules! register {
    // `$d` is a dollar sign, which the inner macros need for their own variables.
    ($d:tt $($tag:literal => $game:ident,)*) => {
        pub enum AnyTable {
            $($game(Table<$game>),)*
        }

        $(impl From<Table<$game>> for AnyTable {
            fn from(table: Table<$game>) -> Self {
                AnyTable::$game(table)
            }
        })*

        pub enum AnyRules {
            $($game(Box<Compiled<$game>>),)*
        }

        fn compile(rules: &Object<'_>) -> PyResult<AnyRules> {
            match rules.getattr("game")?.extract()? {
                $($tag => Compiled::new(rules).map(AnyRules::$game),)*
                other => Err(rules_error(rules.py(), format!("there is no game {other}"))),
            }
        }

        /// Evaluates `$body` with `$table` as the `Table` inside an `AnyTable`.
        macro_rules! with_table {
            ($d any:expr, $d table:ident => $d body:expr) => {
                match $d any { $($crate::games::AnyTable::$game($d table) => $d body,)* }
            };
        }

        /// Evaluates `$body` with `$rules` as the `Compiled` inside an `AnyRules`.
        macro_rules! with_rules {
            ($d any:expr, $d rules:ident => $d body:expr) => {
                match $d any { $($crate::games::AnyRules::$game($d rules) => $d body,)* }
            };
        }

        pub(crate) use {with_rules, with_table};
    };
}

register! { $
    "alfred" => Alfred,
    "ezra" => Ezra,
}

/// How one game's options, views and events cross into and out of Python.
pub trait Binding: Strategy + Encodable {
    /// Reads an instance of the game's rules class, which has checked its own options.
    fn read_rules(rules: &Object<'_>) -> PyResult<Self::Rules>;

    /// The member of the game's phase enum.
    fn phase_member(py: Python<'_>, phase: usize) -> PyResult<Object<'_>>;

    fn view_class() -> &'static Import;

    /// Adds the fields that follow those of every view, in the class's order.
    fn add_view_fields<'py>(
        py: Python<'py>,
        view: Self::View<'_>,
        fields: &mut Vec<Object<'py>>,
    ) -> PyResult<()>;

    fn event(py: Python<'_>, logged: Logged<Self::Event>) -> PyResult<Object<'_>>;
}

/// One game's options in the core's form.
pub struct Compiled<G: Game>(pub G::Rules);

impl<G: Binding> Compiled<G> {
    fn new(rules: &Object<'_>) -> PyResult<Box<Self>> {
        let compiled = G::read_rules(rules)?;
        if !compiled.is_playable() {
            return Err(rules_error(rules.py(), cardrules_core::SetupError::Unplayable));
        }
        Ok(Box::new(Compiled(compiled)))
    }
}

/// Rules in the core's form, beside the Python object that they came from.
#[pyclass(frozen, name = "CompiledRules", module = "cardrules._native")]
pub struct PyRules {
    pub source: Py<PyAny>,
    pub compiled: AnyRules,
}

#[pymethods]
impl PyRules {
    #[new]
    fn new(rules: Object<'_>) -> PyResult<PyRules> {
        Ok(PyRules { compiled: compile(&rules)?, source: rules.unbind() })
    }
}

impl PyRules {
    pub fn players(&self) -> u8 {
        with_rules!(&self.compiled, rules => rules.0.players())
    }
}

/// One option of a rules object.
fn option<'py, T: FromPyObjectOwned<'py>>(rules: &Object<'py>, name: &str) -> PyResult<T> {
    rules.getattr(name)?.extract().map_err(Into::into)
}
