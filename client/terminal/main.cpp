// The program `weiqian`.

#include "client/terminal/command_line/command_line.hpp"
#include "client/terminal/command_line/help.hpp"
#include "client/terminal/text/refusals.hpp"

namespace weiqian::terminal {
namespace {

int run_program(Language say, int argc, char** argv) {
  CommandLine line(say);
  add_playing(line);
  add_lookups(line);
  add_accounts(line);
  add_tools(line);
  return line.run(argc, argv);
}

int fail(const std::string& text, ExitStatus status = ExitStatus::failure) {
  std::fprintf(stderr, "weiqian: %s\n", Line(text).text().c_str());
  return static_cast<int>(status);
}

}  // namespace
}  // namespace weiqian::terminal

int main(int argc, char** argv) {
  namespace terminal = weiqian::terminal;
  const terminal::Language say = terminal::language_asked({argv, argv + argc});
  try {
    return terminal::run_program(say, argc, argv);
  } catch (const terminal::Failure& failure) {
    return terminal::fail(failure.what(), failure.status);
  } catch (const weiqian::Refusal& refusal) {
    return terminal::fail(terminal::refusal_text(say, refusal));
  } catch (const std::out_of_range&) {
    return terminal::fail(
        say("the server or the file named a seat that is not at the table", "服务器或文件提到了不存在的座位"));
  } catch (const std::exception& error) {
    return terminal::fail(error.what());
  }
}
