//! Making the one file that is sent to a judge.
