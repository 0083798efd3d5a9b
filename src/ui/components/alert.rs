use leptos::prelude::*;

/// An error message, or nothing. Screen readers say it as it appears.
#[component]
pub fn Alert(
    #[prop(into)] message: Signal<Option<String>>,
    #[prop(optional)] id: Option<String>,
) -> impl IntoView {
    let message = Memo::new(move |_| message.get());
    move || message.get().map(|message| view! { <p class="error" role="alert" id=id.clone()>{message}</p> })
}
