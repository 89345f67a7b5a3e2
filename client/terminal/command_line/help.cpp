#include "client/terminal/command_line/help.hpp"

#include <CLI/CLI.hpp>

#include "client/terminal/system/console.hpp"
#include "client/terminal/system/window.hpp"

namespace weiqian::terminal {
namespace {

using CLI::detail::find_and_replace;

/// CLI11's help, without the notes that only repeat themselves.
struct TerseHelp : CLI::Formatter {
  std::string make_option_opts(const CLI::Option* option) const override {
    const std::string text = find_and_replace(Formatter::make_option_opts(option), ":INT in", " in");
    return text.substr(0, text.find(" Excludes:"));
  }

  std::string make_help(const CLI::App* app, std::string name, CLI::AppFormatMode mode) const override {
    const int columns = window_columns();
    const int descriptions = std::min(static_cast<int>(get_column_width()), columns / 2);
    std::string text;
    for (const std::string& line : CLI::detail::split(reword(Formatter::make_help(app, std::move(name), mode)), '\n')) {
      for (const Line& part : wrap(line, columns, line.starts_with(' ') ? descriptions : 0)) text += part.text() + '\n';
    }
    return text;
  }

  virtual std::string reword(std::string help) const { return help; }
};

struct ChineseHelp final : TerseHelp {
  /// CLI11 pads this column by its bytes, so it holds no Chinese; nor then any English words.
  std::string make_option_opts(const CLI::Option* option) const override {
    const std::string text = find_and_replace(TerseHelp::make_option_opts(option), " in [", " [");
    return text.substr(0, std::min(text.find(" REQUIRED"), text.find(" Needs:")));
  }

  std::string reword(std::string help) const override {
    // Not all of these are labels that can be set, and which are differs between CLI11's releases.
    for (const auto& [english, chinese] : {std::pair("Usage: ", "用法："),
                                           {"\nPositionals:", "\n参数："},
                                           {"\nOptions:", "\n选项："},
                                           {"\n通用选项:", "\n通用选项："},
                                           {"\nSubcommands:", "\n命令："},
                                           {"[OPTIONS]", "[选项]"},
                                           {"[SUBCOMMAND]", "[命令]"}}) {
      help = find_and_replace(help, english, chinese);
    }
    return help;
  }
};

/// The flags and the arguments' names in one of CLI11's messages.
std::vector<std::string> names_in(const std::string& message) {
  std::vector<std::string> names;
  for (std::string word : CLI::detail::split(message, ' ')) {
    if (word.ends_with(':')) word.pop_back();
    const bool capitals =
        word.size() > 4 && std::ranges::all_of(word, [](char c) { return c == '_' || (c >= 'A' && c <= 'Z'); });
    if (word.starts_with("--") || capitals) names.push_back(word);
  }
  return names;
}

}  // namespace

Language language_asked(std::span<char* const> arguments) {
  constexpr std::string_view joined = "--lang=";
  std::string_view previous;
  for (const std::string_view argument : arguments) {
    if (argument == "--") break;
    if (previous == "--lang") return Language::named(argument);
    if (argument.starts_with(joined)) return Language::named(argument.substr(joined.size()));
    previous = argument;
  }
  for (const char* variable : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    if (!environment(variable).empty()) return Language::named(environment(variable));
  }
  return {};
}

void set_up_help(CLI::App& app, Language say) {
  app.set_help_flag("-h,--help", say("Print this help message and exit", "显示这份帮助"));
  app.set_version_flag("--version", "weiqian " + std::string(program_version()))
      ->description(say("Display program version information and exit", "显示版本号"));
  app.formatter(say.chinese ? std::make_shared<ChineseHelp>() : std::make_shared<TerseHelp>());
}

std::string mistake_text(const CLI::Error& error, Language say) {
  const std::string message = error.what();
  if (!say.chinese) return message + " (see --help)";
  const std::vector<std::string> names = names_in(message);
  const std::string first = names.empty() ? "参数" : names.front();
  std::string text;
  switch (static_cast<CLI::ExitCodes>(error.get_exit_code())) {
    case CLI::ExitCodes::ExtrasError: text = "不认识的参数：" + message.substr(message.find(": ") + 2); break;
    case CLI::ExitCodes::ExcludesError: text = join(names, " 和 ") + " 不能一起用"; break;
    case CLI::ExitCodes::RequiresError: text = join(names, " 需要 "); break;
    case CLI::ExitCodes::RequiredError: text = "缺少 " + first; break;
    case CLI::ExitCodes::ArgumentMismatch: text = first + " 需要正好一个值"; break;
    default: text = first + " 的值不对";
  }
  return text + "（见 --help）";
}

}  // namespace weiqian::terminal
