//! Making a wire.

use leptos::prelude::*;
use tosca_core::{Op, Refusal};
use tosca_ide::operations::Connect;
use tosca_ide::wiring::{self, Questions};

use super::edits;
use crate::protocol::Origin;
use crate::state::{App, Dialog};

/// Makes the wire, or asks what it leaves open, or says why it cannot be made.
pub fn wire(app: App, wire: Connect) {
    let is_settled =
        |open: &Questions| !wire.requirement.is_empty() && open.capabilities.is_empty() && open.properties.is_empty();
    match app.document.peek(|project| wiring::questions(project.topology(), &wire)) {
        Some(Ok(open)) if is_settled(&open) => app.dialogs.report("These were not connected", connect(app, &wire)),
        Some(Ok(_)) => app.dialogs.dialog.set(Some(Dialog::Wire { wire, has_new_end: false })),
        Some(Err(reason)) => {
            app.dialogs.complain(format!("`{}` cannot be connected to `{}`", wire.source, wire.target), reason)
        }
        None => {}
    }
}

pub fn connect(app: App, wire: &Connect) -> Result<(), Refusal> {
    let completed = app.document.peek(|project| Op::Connect(wiring::completed(project.topology(), wire)));
    edits::apply(app, Origin::Canvas, completed.into_iter().collect(), Vec::new())?;
    app.dialogs.say(&format!("Connected {} of {} to {}", wire.requirement, wire.source, wire.target));
    Ok(())
}
