//! `--memory MB`.

#[derive(clap::Args)]
pub struct Memory {
    /// Work within this many MiB, or GiB if the number ends in G, and use the disk beyond that
    #[arg(long = "memory", value_name = "MB", default_value = "1024", value_parser = parse_size)]
    pub bytes: usize,
}

fn parse_size(text: &str) -> Result<usize, &'static str> {
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit: Option<usize> = match &*text[number.len()..].to_ascii_lowercase() {
        "" | "m" | "mb" | "mib" => Some(1 << 20),
        "g" | "gb" | "gib" => Some(1 << 30),
        _ => None,
    };
    let bytes = unit.and_then(|unit| unit.checked_mul(number.trim().parse().ok()?));
    bytes.filter(|&bytes| bytes > 0).ok_or("expected a size such as 512, 512M or 4G")
}
