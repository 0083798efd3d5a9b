//! The formula editor: a plain text area over a coloured copy of its text, so that typing, selecting
//! and Korean composition are all the browser's own.

mod colours;
mod complete;
mod offers;
mod reference;
mod role;

pub use offers::Offer;

use crate::ui::{
    components::{
        Fold, Show,
        form::{KeyBox, Labelled, Layout},
    },
    context::use_calculator,
    i18n::tr,
};
use colours::Colours;
use complete::{Completion, OfferList};
use leptos::prelude::*;
use reference::Reference;
use role::Role;

/// Past this many bytes a formula is over its limit, and reading it would only slow typing.
const MAX_READ: usize = 80_000;

/// The row of a key that holds a formula: `f`, `after`, `mob_f` or `mob_after`.
#[component]
pub fn FormulaEditor(
    key: &'static str,
    /// Names that the page supplies, to complete beside the formula's own.
    #[prop(optional)]
    names: Vec<Offer>,
) -> impl IntoView {
    let role = Role::of(use_calculator(), key);
    let completion = Completion::new(role, names);
    view! {
        <div class="formula">
            <Labelled key layout=Layout::Tall>
                <div class="completing">
                    <div class="code-frame">
                        <div class="code">
                            <Colours role />
                            <KeyBox
                                key
                                multiline=true
                                on:input=move |event| completion.suggest(event_target(&event))
                                on:keydown=move |event| completion.key_down(&event)
                                on:mousedown=move |_| completion.close()
                                on:blur=move |_| completion.close()
                            />
                        </div>
                    </div>
                    <OfferList completion />
                </div>
            </Labelled>
            <Show when=move || role.reads_full_health()>
                <p class="hint">
                    {tr!(
                        "target.Hp is the full health, and never falls. For what is left, write {0}.",
                        "target.Hp는 최대 체력이라 줄어들지 않습니다. 남은 체력은 {0:로} 쓰세요.",
                        role.targets_health_left()
                    )}
                </p>
            </Show>
            <Fold title=tr!("What can I write?", "수식 쓰는 법") lazy=true>
                <Reference role />
            </Fold>
        </div>
    }
}
