//! The jsonschema crate as an Invigil subject.

use jsonschema::{Draft, Retrieve, Uri};
use serde_json::{json, Deserializer, Value};
use std::io::{self, BufReader, Read};
use std::{env, error::Error, fs, path::Path};

/// As pinned in Cargo.toml: a crate cannot ask for another's version.
const LIBRARY_VERSION: &str = "0.65.0";

type Fallible<T> = Result<T, Box<dyn Error + Send + Sync>>;

struct Remotes;

impl Retrieve for Remotes {
    fn retrieve(&self, uri: &Uri<String>) -> Fallible<Value> {
        let name = uri.as_str().strip_prefix("http://localhost:1234/");
        let name = name.ok_or("not one of the suite's remote schemas")?;
        let text = fs::read(Path::new(&env::var("INVIGIL_RESOURCES")?).join(name))?;
        Ok(serde_json::from_slice(&text)?)
    }
}

fn draft_of(dialect: &Value) -> Option<Draft> {
    match dialect.as_str()?.trim_end_matches('#') {
        "https://json-schema.org/draft/2020-12/schema" => Some(Draft::Draft202012),
        "https://json-schema.org/draft/2019-09/schema" => Some(Draft::Draft201909),
        "http://json-schema.org/draft-07/schema" => Some(Draft::Draft7),
        "http://json-schema.org/draft-06/schema" => Some(Draft::Draft6),
        "http://json-schema.org/draft-04/schema" => Some(Draft::Draft4),
        _ => None,
    }
}

fn answer(request: &Value) -> Value {
    let (id, input) = (&request["id"], &request["input"]);
    if request["kind"] != "validate" {
        return json!({ "id": id, "fault": format!("unknown kind {}", request["kind"]) });
    }
    let Some(draft) = draft_of(&input["dialect"]) else {
        return json!({ "id": id, "fault": format!("unknown dialect {}", input["dialect"]) });
    };
    let mut options = jsonschema::options().with_retriever(Remotes);
    // `with_draft` would override the schema's own `$schema`.
    if input["schema"].get("$schema").is_none() {
        options = options.with_draft(draft);
    }
    if input["assertFormats"] == true {
        options = options.should_validate_formats(true);
    }
    match options.build(&input["schema"]) {
        Ok(validator) => json!({ "id": id, "value": validator.is_valid(&input["instance"]) }),
        Err(error) => {
            json!({ "id": id, "error": { "name": "SchemaError", "message": error.to_string() } })
        }
    }
}

fn main() -> Fallible<()> {
    if env::var("INVIGIL_PROTOCOL").is_ok_and(|version| version != "1") {
        return Err("this adapter speaks protocol 1 only".into());
    }
    let source: Box<dyn Read> = match env::args_os().skip(1).next_back() {
        Some(path) => Box::new(fs::File::open(path)?),
        None => Box::new(io::stdin()),
    };
    // Rust flushes stdout at the end of each line.
    let greeting = json!({ "invigil": 1, "name": "jsonschema", "version": LIBRARY_VERSION });
    println!("{greeting}");
    for request in Deserializer::from_reader(BufReader::new(source)).into_iter() {
        println!("{}", answer(&request?));
    }
    Ok(())
}
