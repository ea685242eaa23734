//! Calls the Rust validator with no adapter between: validate SCHEMA INSTANCE …

fn main() {
    let values: Vec<serde_json::Value> = std::env::args()
        .skip(1)
        .map(|text| serde_json::from_str(&text).unwrap())
        .collect();
    for pair in values.chunks(2) {
        println!("{}", jsonschema::is_valid(&pair[0], &pair[1]));
    }
}
