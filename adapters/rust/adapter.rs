//! An Invigil adapter: it reads a request from each line, calls your library, and writes the answer.

use base64::prelude::{Engine, BASE64_STANDARD};
use serde::{de::DeserializeOwned, Deserialize, Serialize};
use serde_json::{json, value::RawValue};
use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::panic::{catch_unwind, AssertUnwindSafe};
use std::{env, error::Error, fs::File, path::PathBuf};

// ---- Your code. ----

const NAME: &str = "my-library";
const VERSION: &str = "0.1.0";

/// Lasts through the turns of one conversation.
#[derive(Default)]
struct State {
    total: i64,
}

/// An `Err` or a panic is a fault, which never passes. Where your library rejects the input, give `Answer::refusal`.
fn handle(request: &Request, state: &mut State) -> Fallible<Answer> {
    match request.kind.as_str() {
        "slugify" => {
            let text = request.input::<String>()?.to_lowercase();
            let words: Vec<_> = text.split_whitespace().collect();
            if words.is_empty() {
                return Answer::refusal("EmptyInput", "there is nothing to make a slug of", ());
            }
            Answer::value(words.join("-"))
        }
        "count" => {
            let step: HashMap<String, i64> = request.input()?;
            state.total += step.get("start").unwrap_or_else(|| &step["add"]);
            Answer::value(state.total)
        }
        kind => Err(format!("unknown kind {kind}").into()),
    }
}

// ---- The protocol. Nothing below needs to change. ----

type Fallible<T> = Result<T, Box<dyn Error>>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
#[allow(dead_code)]
struct Request {
    id: u64,
    kind: String,
    /// As it was spelt: a `String` cannot hold a lone surrogate.
    input: Option<Box<RawValue>>,
    input_base64: Option<String>,
    now: Option<String>,
    /// Of the case's scripted server, if it has one.
    url: Option<String>,
    /// The case's own, if it has one. It outlasts a restart.
    folder: Option<PathBuf>,
    conversation: Option<u64>,
    #[serde(default)]
    last: bool,
}

impl Request {
    /// The input as a `T`. Numbers in a `serde_json::Value` are exact at any size.
    fn input<T: DeserializeOwned>(&self) -> Fallible<T> {
        let text = self.input.as_deref().map_or("null", RawValue::get);
        Ok(serde_json::from_str(text)?)
    }

    /// The input as bytes, whether it came as text or not.
    fn bytes(&self) -> Fallible<Vec<u8>> {
        match &self.input_base64 {
            Some(encoded) => Ok(BASE64_STANDARD.decode(encoded)?),
            None => Ok(self.input::<String>()?.into_bytes()),
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Answer {
    Value(Box<RawValue>),
    ValueBase64(String),
    #[serde(rename = "error")]
    Refusal {
        name: String,
        message: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        data: Option<Box<RawValue>>,
    },
    /// Names the gap that covers what your library does not implement.
    #[allow(dead_code)]
    Skip(String),
    Fault(String),
}

impl Answer {
    fn value(value: impl Serialize) -> Fallible<Self> {
        Ok(Self::Value(to_json(value)?))
    }

    /// `data` is for a pattern to judge. `()` sends none.
    fn refusal(name: &str, message: impl ToString, data: impl Serialize) -> Fallible<Self> {
        Ok(Self::Refusal {
            name: name.into(),
            message: message.to_string(),
            data: Some(to_json(data)?).filter(|text| text.get() != "null"),
        })
    }

    fn bytes(bytes: &[u8]) -> Fallible<Self> {
        Ok(Self::ValueBase64(BASE64_STANDARD.encode(bytes)))
    }
}

fn to_json(value: impl Serialize) -> Fallible<Box<RawValue>> {
    let text = serde_json::value::to_raw_value(&value)?;
    if text.get().contains("null") && serde_value::to_value(&value).is_ok_and(has_non_finite) {
        return Err("JSON cannot hold NaN or an infinity".into());
    }
    Ok(text)
}

/// serde_json writes `null` for such a number, which could pass a case by accident.
fn has_non_finite(value: serde_value::Value) -> bool {
    use serde_value::Value;
    match value {
        Value::F32(number) => !number.is_finite(),
        Value::F64(number) => !number.is_finite(),
        Value::Option(Some(inner)) | Value::Newtype(inner) => has_non_finite(*inner),
        Value::Seq(items) => items.into_iter().any(has_non_finite),
        Value::Map(members) => members.into_values().any(has_non_finite),
        _ => false,
    }
}

#[derive(Serialize)]
struct Reply {
    id: u64,
    #[serde(flatten)]
    answer: Answer,
}

fn answer(request: &Request, state: &mut State) -> Answer {
    let outcome = catch_unwind(AssertUnwindSafe(|| match request.kind.as_str() {
        "invigil.echo" if request.input_base64.is_some() => Answer::bytes(&request.bytes()?),
        "invigil.echo" => Answer::value(&request.input),
        _ => handle(request, state),
    }));
    outcome
        .unwrap_or_else(|panic| {
            let built = panic.downcast_ref::<String>().map(String::as_str);
            let message = built.or(panic.downcast_ref::<&str>().copied());
            Err(format!("panicked: {}", message.unwrap_or("no message")).into())
        })
        .unwrap_or_else(|bug| Answer::Fault(bug.to_string()))
}

/// A private copy of stdout. Whatever else is printed from now on goes to stderr.
#[cfg(unix)]
fn take_stdout() -> io::Result<impl Write> {
    use std::os::fd::AsFd;
    let copy = io::stdout().as_fd().try_clone_to_owned()?;
    // SAFETY: dup2 touches no memory, and both descriptors stay open.
    match unsafe { libc::dup2(libc::STDERR_FILENO, libc::STDOUT_FILENO) } {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(File::from(copy)),
    }
}

/// Here stdout is shared, and Invigil sets aside the lines that are not answers.
#[cfg(not(unix))]
fn take_stdout() -> io::Result<impl Write> {
    Ok(io::stdout())
}

fn send(answers: &mut impl Write, message: impl Serialize) -> Fallible<()> {
    answers.write_all((serde_json::to_string(&message)? + "\n").as_bytes())?;
    Ok(answers.flush()?)
}

fn main() -> Fallible<()> {
    if let Some(version) = env::var("INVIGIL_PROTOCOL").ok().filter(|v| v != "1") {
        return Err(format!("this adapter speaks protocol 1, not {version}").into());
    }
    let mut answers = take_stdout()?;
    // Requests from a file leave stdin to a debugger.
    let requests: Box<dyn Read> = match env::args_os().skip(1).next_back() {
        Some(path) => Box::new(File::open(path)?),
        None => Box::new(io::stdin()),
    };

    let greeting = json!({ "invigil": 1, "name": NAME, "version": VERSION });
    send(&mut answers, greeting)?;
    let mut conversations = HashMap::new();
    for line in BufReader::new(requests).lines() {
        let line = line?;
        if line.trim().is_empty() {
            continue;
        }
        let request: Request = serde_json::from_str(&line)?;
        let (id, conversation) = (request.id, request.conversation);
        let mut state = conversations.remove(&conversation).unwrap_or_default();
        let answer = answer(&request, &mut state);
        send(&mut answers, Reply { id, answer })?;
        if conversation.is_some() && !request.last {
            conversations.insert(conversation, state);
        }
    }
    Ok(())
}
