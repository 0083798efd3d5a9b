//! The parts that every calculator's page is made of. They know no particular calculator.

mod alert;
mod button;
mod dialog;
mod flow;
mod fold;
pub mod form;
mod heading;
mod listed_rows;
mod menu;
mod page;
pub mod results;
mod search;
mod select;
mod text_box;

pub use alert::Alert;
pub use button::{Button, CopyButton, FileButton, RemoveButton, Toggle};
pub use dialog::Dialog;
pub use flow::{ForEach, Show};
pub use fold::{Details, Fold};
pub use heading::{EmbedHeading, PageHeading};
pub use listed_rows::ListedRows;
pub use menu::Menu;
pub use page::{FieldAction, FieldActions, Page, provide_page, use_page};
pub use search::{Search, Suggestion};
pub use select::{Select, SelectOption};
pub use text_box::TextBox;
