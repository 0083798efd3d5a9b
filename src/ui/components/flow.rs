//! Leptos's `Show` and `For` are generic, so each use is a copy of them that a first visit must download
//! and compile. These two hand them erased types, which every use shares.

use leptos::{control_flow, prelude::*};
use std::{hash::Hash, sync::Arc};

#[component]
pub fn Show(
    #[prop(into)] when: Signal<bool>,
    #[prop(optional, into)] fallback: ViewFn,
    children: ChildrenFn,
) -> impl IntoView {
    view! { <control_flow::Show when=move || when.get() fallback>{children()}</control_flow::Show> }
}

/// A `For` whose items are their own keys.
#[component]
pub fn ForEach<T, F, V>(#[prop(into)] items: Signal<Vec<T>>, children: F) -> impl IntoView
where
    T: Clone + Eq + Hash + Send + Sync + 'static,
    F: Fn(T) -> V + Send + Sync + 'static,
    V: IntoView + 'static,
{
    for_each(items, Arc::new(move |item| children(item).into_any()))
}

fn for_each<T: Clone + Eq + Hash + Send + Sync + 'static>(
    items: Signal<Vec<T>>,
    draw: Arc<dyn Fn(T) -> AnyView + Send + Sync>,
) -> AnyView {
    view! { <For each=move || items.get() key=T::clone children=move |item| draw(item) /> }.into_any()
}
