use super::Context;
use crate::error::{Error, Result};
use crate::verdict::Status;

#[derive(clap::Args)]
pub struct Arguments {
    /// Print one JSON document
    #[arg(long)]
    pub json: bool,
}

pub fn execute(_: Arguments, _: &Context) -> Result<Status> {
    Err(Error::system("`judge verify` is not built yet"))
}
