#include "server/store/backups/child_process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "server/store/backups/descriptor.hpp"

namespace weiqian::store {
namespace {

constexpr std::size_t max_complaint_bytes = 1000;
constexpr int ms_between_looks_at_stop = 100;

struct Pipe {
  Descriptor reading;
  Descriptor writing;
};

Pipe open_pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw core::StoreError("cannot open a pipe: " + std::generic_category().message(errno));
  }
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> with_own_environment(const std::vector<std::string>& variables) {
  std::vector<std::string> all = variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view own = *entry;
    const auto replaces = [&](const std::string& given) { return given.starts_with(own.substr(0, own.find('=') + 1)); };
    if (std::ranges::none_of(variables, replaces)) all.emplace_back(own);
  }
  return all;
}

pid_t spawn_child(ChildProcess& child, const Pipe& output, const Pipe& errors) {
  std::vector<std::string> environment = with_own_environment(child.variables);
  const std::vector<char*> variables = pointers_to(environment);
  const std::vector<char*> arguments = pointers_to(child.arguments);

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&files, output.writing.number(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, errors.writing.number(), STDERR_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);

  // The server blocks or ignores several signals. The child must not, so that it ends when its pipe's reader dies.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigaddset(&signals, SIGPIPE);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

  pid_t process = 0;
  const int error = posix_spawnp(&process, arguments[0], &files, &attributes, arguments.data(), variables.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (error == 0) return process;
  const std::string cause =
      fmt::format("cannot run {}: {}", child.arguments[0], std::generic_category().message(error));
  if (error == ENOENT) throw ProgramMissing(cause);
  throw core::StoreError(cause);
}

/// Reads both pipes to their ends, and returns the start of what came through `errors`.
std::string follow_child(const ChildProcess& child, const Pipe& output, const Pipe& errors,
                         const std::stop_token& stop) {
  std::array<pollfd, 2> pipes{{{output.reading.number(), POLLIN, 0}, {errors.reading.number(), POLLIN, 0}}};
  std::string complaint;
  std::string buffer(std::size_t{1} << 16U, '\0');
  auto heard_at = std::chrono::steady_clock::now();
  while (pipes[0].fd >= 0 || pipes[1].fd >= 0) {
    if (stop.stop_requested()) throw core::StoreError(child.arguments[0] + " was ended, as the server is stopping");
    if (child.longest_silence && std::chrono::steady_clock::now() - heard_at > *child.longest_silence) {
      throw core::StoreError(child.arguments[0] + " made no progress, and was ended; check that the database answers");
    }
    if (poll(pipes.data(), pipes.size(), ms_between_looks_at_stop) <= 0) continue;
    for (pollfd& pipe : pipes) {
      if (pipe.revents == 0) continue;
      const ssize_t count = read(pipe.fd, buffer.data(), buffer.size());
      if (count <= 0) {
        pipe.fd = -1;
        continue;
      }
      const std::string_view piece(buffer.data(), static_cast<std::size_t>(count));
      if (pipe.fd == output.reading.number()) {
        child.take_output(piece);
      } else {
        complaint += piece.substr(0, max_complaint_bytes - complaint.size());
      }
    }
    heard_at = std::chrono::steady_clock::now();
  }
  return complaint;
}

int reap(pid_t process) {
  int status = 0;
  while (waitpid(process, &status, 0) < 0 && errno == EINTR) continue;
  return status;
}

}  // namespace

void run_child(ChildProcess child, const std::stop_token& stop) {
  Pipe output = open_pipe();
  Pipe errors = open_pipe();
  const pid_t process = spawn_child(child, output, errors);
  output.writing.close();
  errors.writing.close();
  std::string complaint;
  try {
    complaint = follow_child(child, output, errors, stop);
  } catch (...) {
    kill(process, SIGKILL);
    reap(process);
    throw;
  }
  const int status = reap(process);
  if (WIFSIGNALED(status)) {
    throw core::StoreError(fmt::format("{} was killed by signal {}", child.arguments[0], WTERMSIG(status)));
  }
  if (WEXITSTATUS(status) == 0) return;
  std::ranges::replace_if(
      complaint, [](char letter) { return letter == '\n' || letter == '\t'; }, ' ');
  complaint.erase(complaint.find_last_not_of(' ') + 1);
  throw core::StoreError(
      fmt::format("{} failed with status {}: {}", child.arguments[0], WEXITSTATUS(status), complaint));
}

}  // namespace weiqian::store
