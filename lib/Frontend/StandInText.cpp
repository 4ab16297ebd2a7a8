#include "StandInText.h"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hetcheck {
namespace {

using Role = StandIn::Role;
using Kind = Premise::Kind;

/// More than any index that a stand-in's array is seen to take.
constexpr unsigned FieldLength = 64;

std::string templateHead(const std::string &kinds) {
  std::string parameters;
  for (const char kind : kinds) parameters += kind == 't' ? "class = int, " : "auto = 0, ";
  return fmt::format("template <{}{}...> ", parameters, kinds.back() == 't' ? "class" : "auto");
}

class Writer {
public:
  Writer(const Completion &completion, const Compilation &command)
      : completion_(completion), command_(command),
        isCxx_(command.language != Language::C && command.language != Language::OpenCl) {}

  StandInText run() {
    line("#pragma clang system_header");
    for (const std::string &header : completion_.knownHeaders) line("#include " + header);
    writeConfiguration();
    for (const std::string &name : completion_.offeredMacros) writeOffered(name);
    if (!completion_.standIns.empty() || !completion_.memberNames.empty())
      line(fmt::format("#include \"{}\"", unknownTypeFile));
    for (const auto &[name, use] : completion_.memberNames)
      text_.members += use < StandIn::Use::Call
                           ? fmt::format("static __HETCHECK_VARIABLE __unknown {};\n", name)
                           : functionsNamed(name, use == StandIn::Use::TemplateCall, "", "const");
    // A macro would also replace the names of members, so those come last.
    for (const bool macros : {false, true})
      for (const auto &[name, standIn] : completion_.standIns)
        if ((standIn.role == Role::Macro) == macros) write(name, standIn, "", false);
    return std::move(text_);
  }

private:
  void line(const std::string &code, std::optional<Premise> premise = std::nullopt) {
    text_.declarations += llvm::StringRef(code).rtrim('\n').str() + "\n";
    ++lines_;
    if (premise) text_.premises.emplace(lines_, std::move(*premise));
  }

  std::string chosen(const std::string &key, std::string_view usual) const {
    const auto found = completion_.choices.find(key);
    return found == completion_.choices.end() ? std::string(usual) : found->second;
  }

  void writeNumberMacro(const std::string &name, std::int64_t usual) {
    const std::string value = chosen(name, std::to_string(usual));
    line(fmt::format("#define {} {}", name, value), numberPremise(name, name, value));
  }

  void writeConfiguration() {
    if (completion_.configuration.isHostPass) {
      line("#undef __CUDA_ARCH__");
      line("#undef __HIP_DEVICE_COMPILE__");
    }
    for (const auto &[name, value] : completion_.configuration.macros)
      writeNumberMacro(name, value);
  }

  /// The only value that the repository gives a macro is a fact. One of several is a choice.
  void writeOffered(const std::string &name) {
    const std::vector<std::string> &values = command_.offeredMacros.at(name);
    const std::string value = chosen(name, values.front());
    std::optional<Premise> premise;
    if (values.size() > 1)
      premise = {llvm::isDigit(value.front()) ? Kind::Number : Kind::Type,
                 name,
                 fmt::format("'{}' is {}", name, value),
                 {values.begin() + 1, values.end()}};
    // Both settings of a switch are built, so neither excuses a fault of the other.
    if (premise &&
        llvm::all_of(values, [](const std::string &each) { return each == "0" || each == "1"; }))
      premise->otherChoices.clear();
    line(fmt::format("#define {} {}", name, value), std::move(premise));
  }

  static std::string functionsNamed(const std::string &name, bool isTemplate, const char *before,
                                    const char *after) {
    return fmt::format("__HETCHECK_{}CALL({}, {}, {})\n", isTemplate ? "TEMPLATE_" : "", before,
                       name, after);
  }

  void write(const std::string &name, const StandIn &standIn, const std::string &scope,
             bool isInClass) {
    const std::string key = scope + name;
    const std::string head =
        standIn.templateParameters.empty() ? "" : templateHead(standIn.templateParameters);
    const auto unknown = [&](std::string_view what) {
      return Premise{Kind::Name, key, fmt::format("'{}' {}", key, what)};
    };
    switch (standIn.role) {
    case Role::Namespace:
      if (isInClass) return writeRecord(name, standIn, key, head);
      line(fmt::format("{}namespace {} {{", standIn.isInline ? "inline " : "", name));
      for (const auto &[inner, member] : standIn.members) write(inner, member, key + "::", false);
      return line("}");
    case Role::Constant: {
      if (standIn.isTestedByPreprocessor) return writeNumberMacro(name, standIn.value);
      const std::string value = chosen(key, std::to_string(standIn.value));
      return line(isCxx_ ? fmt::format("{}static constexpr int {} = {};", head, name, value)
                         : fmt::format("enum {{ {} = {} }};", name, value),
                  numberPremise(key, key, value));
    }
    case Role::Object:
      return line(fmt::format("{} __HETCHECK_VARIABLE ::__unknown {};",
                              isInClass ? "static" : "extern", name),
                  unknown("is an ordinary variable"));
    case Role::Function:
      return line(isCxx_ ? functionsNamed(name, !head.empty(), isInClass ? "static" : "", "")
                         : fmt::format("int __attribute__((overloadable)) {}(...);", name),
                  unknown("is an ordinary function"));
    case Role::Integer:
    case Role::Real: {
      const std::string type = chosen(key, spellingOf(standIn.role));
      return line(head.empty() ? fmt::format("typedef {} {};", type, name)
                               : fmt::format("{}using {} = {};", head, name, type),
                  typePremise(key, key, type));
    }
    case Role::Record: return writeRecord(name, standIn, key, head);
    case Role::Macro:
      return line(fmt::format("#define {}{}", name, standIn.definition),
                  unknown("changes nothing that work-items share"));
    }
  }

  void writeRecord(const std::string &name, const StandIn &standIn, const std::string &key,
                   const std::string &head) {
    std::string fields;
    for (const auto &[field, use] : standIn.fields)
      if (!standIn.members.contains(field) && field != name)
        fields +=
            fmt::format(" int {}{};", field,
                        use == StandIn::Use::Subscript ? fmt::format("[{}]", FieldLength) : "");
    const Premise premise{Kind::Record, key, fmt::format("'{}' is a plain struct", key)};
    if (!isCxx_)
      return line(fmt::format("typedef struct {0} {{{1} int __state; }} {0};", name, fields),
                  premise);
    line(fmt::format("{0}struct {1} : ::__unknown {{ __HETCHECK_CONSTRUCTORS({1}){2}", head, name,
                     fields),
         premise);
    for (const auto &[inner, member] : standIn.members)
      if (inner != name) write(inner, member, key + "::", true);
    line("};");
  }

  const Completion &completion_;
  const Compilation &command_;
  bool isCxx_;
  StandInText text_;
  unsigned lines_ = 0;
};

} // namespace

// The largest leaves room for any group, and the next serves where the program refuses that.
Premise numberPremise(std::string key, std::string_view name, std::string_view value) {
  Premise premise{Kind::Number,
                  std::move(key),
                  fmt::format("'{}' is {}", name, value),
                  {"4096", "1", "0", "4", "256"}};
  std::erase(premise.otherChoices, value);
  return premise;
}

Premise typePremise(std::string key, std::string_view name, std::string_view value) {
  return {Kind::Type,
          std::move(key),
          fmt::format("'{}' is {}", name, value),
          {"unsigned char", value == spellingOf(Role::Real) ? "double" : "long"}};
}

std::string_view spellingOf(StandIn::Role role) { return role == Role::Real ? "float" : "int"; }

StandInText writeStandIns(const Completion &completion, const Compilation &command) {
  return Writer(completion, command).run();
}

std::string BuildConfiguration::describe() const {
  std::vector<std::string> flags;
  for (const auto &[name, value] : macros) flags.push_back(fmt::format("-D{}={}", name, value));
  if (architecture != 0) flags.push_back(fmt::format("-arch=sm_{}", architecture / 10));
  return llvm::join(flags, " ");
}

} // namespace hetcheck
