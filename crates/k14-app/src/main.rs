//! The `k14` command.

fn main() -> std::process::ExitCode {
    k14_app::cli::main()
}
