//! Invigil's protocol: it reads a request from each line, calls a handler of adapter.rs, and writes the answer.
#![allow(dead_code)] // An adapter uses only what it needs.

use base64::prelude::{Engine, BASE64_STANDARD};
use serde::{de::DeserializeOwned, Deserialize, Serialize};
use serde_json::{json, value::RawValue};
use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::panic::{catch_unwind, AssertUnwindSafe};
use std::{env, error::Error, fs::File, path::PathBuf};

pub type Fallible<T> = Result<T, Box<dyn Error>>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Request {
    id: u64,
    pub kind: String,
    /// As it was spelt: a `String` cannot hold a lone surrogate.
    pub input: Option<Box<RawValue>>,
    input_base64: Option<String>,
    pub now: Option<String>,
    /// Of the case's scripted server, if it has one.
    pub url: Option<String>,
    /// The case's own, if it has one. It outlasts a restart.
    pub folder: Option<PathBuf>,
    conversation: Option<u64>,
    #[serde(default)]
    pub last: bool,
}

impl Request {
    /// The input as a `T`. Numbers in a `serde_json::Value` are exact at any size.
    pub fn input<T: DeserializeOwned>(&self) -> Fallible<T> {
        let text = self.input.as_deref().map_or("null", RawValue::get);
        Ok(serde_json::from_str(text)?)
    }

    /// One member of the input as a `T`. One that is missing reads as null.
    pub fn member<T: DeserializeOwned>(&self, name: &str) -> Fallible<T> {
        let members: HashMap<String, Box<RawValue>> = self.input()?;
        let text = members.get(name).map_or("null", |member| member.get());
        Ok(serde_json::from_str(text)?)
    }

    /// The input as bytes, whether it came as text or not.
    pub fn bytes(&self) -> Fallible<Vec<u8>> {
        match &self.input_base64 {
            Some(encoded) => Ok(BASE64_STANDARD.decode(encoded)?),
            None => Ok(self.input::<String>()?.into_bytes()),
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Answer {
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
    Skip(String),
    Fault(String),
}

impl Answer {
    pub fn value(value: impl Serialize) -> Fallible<Self> {
        Ok(Self::Value(to_json(value)?))
    }

    /// `data` is for a pattern to judge. `()` sends none.
    pub fn refusal(name: &str, message: impl ToString, data: impl Serialize) -> Fallible<Self> {
        Ok(Self::Refusal {
            name: name.into(),
            message: message.to_string(),
            data: Some(to_json(data)?).filter(|text| text.get() != "null"),
        })
    }

    pub fn bytes(bytes: &[u8]) -> Fallible<Self> {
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

type Handler<State> = Box<dyn Fn(&Request, &mut State) -> Fallible<Answer>>;

/// `State` lasts through the turns of one conversation.
pub struct Adapter<State> {
    greeting: serde_json::Value,
    handlers: HashMap<&'static str, Handler<State>>,
}

impl<State: Default> Adapter<State> {
    /// Takes your library's name and version.
    pub fn new(name: &str, version: &str) -> Self {
        Self {
            greeting: json!({ "invigil": 1, "name": name, "version": version }),
            handlers: HashMap::new(),
        }
    }

    /// Gives a kind its handler. An `Err` or a panic is a fault, which never passes.
    /// Where your library rejects the input, give `Answer::refusal`.
    pub fn on(
        &mut self,
        kind: &'static str,
        handle: impl Fn(&Request, &mut State) -> Fallible<Answer> + 'static,
    ) {
        self.handlers.insert(kind, Box::new(handle));
    }

    /// Greets, and answers requests until they end.
    pub fn serve(self) -> Fallible<()> {
        if let Some(version) = env::var("INVIGIL_PROTOCOL").ok().filter(|v| v != "1") {
            return Err(format!("this adapter speaks protocol 1, not {version}").into());
        }
        let mut answers = take_stdout()?;
        // Requests from a file leave stdin to a debugger.
        let requests: Box<dyn Read> = match env::args_os().skip(1).next_back() {
            Some(path) => Box::new(File::open(path)?),
            None => Box::new(io::stdin()),
        };

        send(&mut answers, &self.greeting)?;
        let mut conversations = HashMap::new();
        for line in BufReader::new(requests).lines() {
            let line = line?;
            if line.trim().is_empty() {
                continue;
            }
            let request: Request = serde_json::from_str(&line)?;
            let (id, conversation) = (request.id, request.conversation);
            let mut state = conversations.remove(&conversation).unwrap_or_default();
            let answer = self.answer(&request, &mut state);
            send(&mut answers, Reply { id, answer })?;
            if conversation.is_some() && !request.last {
                conversations.insert(conversation, state);
            }
        }
        Ok(())
    }

    fn answer(&self, request: &Request, state: &mut State) -> Answer {
        let outcome = catch_unwind(AssertUnwindSafe(|| match request.kind.as_str() {
            "invigil.echo" if request.input_base64.is_some() => Answer::bytes(&request.bytes()?),
            "invigil.echo" => Answer::value(&request.input),
            kind => match self.handlers.get(kind) {
                Some(handle) => handle(request, state),
                None => Err(format!("unknown kind {kind}").into()),
            },
        }));
        outcome
            .unwrap_or_else(|panic| {
                let built = panic.downcast_ref::<String>().map(String::as_str);
                let message = built.or(panic.downcast_ref::<&str>().copied());
                Err(format!("panicked: {}", message.unwrap_or("no message")).into())
            })
            .unwrap_or_else(|bug| Answer::Fault(bug.to_string()))
    }
}
