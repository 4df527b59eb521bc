mod breeding;
mod encounters;
mod fields;
mod generators;
mod searches;
mod timing;
