#include "server/store/backups/postgres_dump.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <charconv>

#include "server/store/backups/child_process.hpp"
#include "server/store/backups/descriptor.hpp"
#include "server/store/data_directory.hpp"

namespace weiqian::store {
namespace {

constexpr Duration longest_silence_of_dump = std::chrono::minutes(10);

/// Any user can read a command line, so the password goes in the environment.
ChildProcess client_of(const PostgresHost& host, std::vector<std::string> arguments) {
  ChildProcess client{.arguments = std::move(arguments)};
  client.arguments.insert(client.arguments.begin() + 1, {"--no-password", "--dbname=" + host.public_keywords});
  if (!host.password.empty()) client.variables.push_back("PGPASSWORD=" + host.password);
  return client;
}

void run_client(ChildProcess client, const std::stop_token& stop = {}) try {
  run_child(std::move(client), stop);
} catch (const ProgramMissing& missing) {
  throw ProgramMissing(fmt::format("{}; install PostgreSQL's client, such as postgresql-client", missing.what()));
}

}  // namespace

void dump_postgres(const PostgresHost& host, const std::filesystem::path& file, const std::stop_token& stop) {
  write_whole_file(file, [&](const std::filesystem::path& partial) {
    const Descriptor output(open(partial.c_str(), O_WRONLY | O_CLOEXEC));
    if (output.number() < 0) cannot_write(file, {errno, std::generic_category()});
    ChildProcess dump = client_of(host, {"pg_dump", "--format=custom"});
    dump.longest_silence = longest_silence_of_dump;
    dump.take_output = [&](std::string_view piece) {
      while (!piece.empty()) {
        const ssize_t written = write(output.number(), piece.data(), piece.size());
        if (written < 0) cannot_write(file, {errno, std::generic_category()});
        piece.remove_prefix(static_cast<std::size_t>(written));
      }
    };
    run_client(std::move(dump), stop);
    // This unpacks every row, where --list would read only the table of contents.
    run_client({.arguments = {"pg_restore", "--file=/dev/null", partial.string()}}, stop);
  });
}

void load_dump(const PostgresHost& host, const std::filesystem::path& file) {
  run_client(client_of(host, {"pg_restore", "--no-owner", "--no-privileges", "--single-transaction",
                              std::filesystem::absolute(file).string()}));
}

void check_dump_program(Database& postgres) {
  std::string said;  // Such as "pg_dump (PostgreSQL) 15.8".
  run_client({.arguments = {"pg_dump", "--version"}, .take_output = [&](std::string_view piece) { said += piece; }});
  said.erase(0, said.find_first_of("0123456789"));
  int own = 0;
  std::from_chars(said.data(), said.data() + said.size(), own);
  const int needed = postgres.query<int>("SELECT current_setting('server_version_num')::integer / 10000").at(0);
  if (own >= needed) return;
  throw core::StoreError(
      fmt::format("pg_dump {} cannot back up PostgreSQL {}; install postgresql-client-{}", own, needed, needed));
}

}  // namespace weiqian::store
