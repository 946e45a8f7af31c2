//! The `steeplechase` program.

fn main() -> std::process::ExitCode {
    steeplechase::unstable::main()
}
