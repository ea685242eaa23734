mod protocol; // It needs no change. This file is your Invigil adapter.
use protocol::{Adapter, Answer, Fallible};

fn main() -> Fallible<()> {
    let mut adapter = Adapter::<i64>::new("my-library", "0.1.0"); // i64 is a conversation's state.
    adapter.on("slugify", |req, _| match req.input::<String>()?.trim() {
        "" => Answer::refusal("EmptyInput", "there is nothing to make a slug of", ()),
        text => Answer::value(text.to_lowercase().replace(' ', "-")),
    });
    adapter.on("count", |req, total| {
        *total += req.member::<i64>("start").or_else(|_| req.member("add"))?;
        Answer::value(*total)
    });
    adapter.serve()
}
