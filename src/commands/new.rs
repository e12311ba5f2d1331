use super::Context;
use crate::error::{Error, Result};
use crate::verdict::Status;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn execute(_: Arguments, _: &Context) -> Result<Status> {
    Err(Error::system("`judge new` is not built yet"))
}
