// Follows the text of a kernel file from where a host opens it to the string that it reads it into.
#include "Texts.h"
#include "hetcheck/Frontend/OtherFiles.h"

namespace hetcheck::opencl {
using namespace clang;

void Texts::open(Term handle, const Text &path) {
  const std::string all = path.str();
  // The folder is often an option, or where the program is installed.
  const std::string known = all.substr(all.rfind(Text::Hole) + 1);
  const std::string file = api_.otherFiles() && StringRef(known).contains('.') && !path.hasFile()
                               ? api_.otherFiles()->kernelFileAt(known, api_.unit())
                               : "";
  if (const ObjectId object = api_.objectIdOf(handle); file.empty())
    files_.erase(object);
  else if (object != 0)
    files_[object] = Text::ofFile(file);
}

std::optional<Text> Texts::fileBehind(Term handle) {
  const auto found = files_.find(api_.objectIdOf(handle));
  return found == files_.end() ? std::nullopt : std::optional(found->second);
}

void Texts::addFiles() {
  // These only watch: each call also has the effects that it would have without them.
  api_.on("fopen", [this](Call &call) -> Outcome {
    const Text path = at(call.value(0));
    const Term stream = api_.opaque(call);
    open(stream, path);
    return stream;
  });
  api_.on("std::basic_ifstream::(constructor) std::basic_ifstream::open "
          "std::basic_fstream::(constructor) std::basic_fstream::open",
          [this](Call &call) -> Outcome {
            if (call.size() > 0) open(call.self, of(call, 0));
            return {};
          });
  const auto readInto = [this](Call &call, Term stream) -> Outcome {
    const std::optional<Text> file = fileBehind(stream);
    if (!file) return {};
    const Term buffer = call.value(0);
    const ObjectId object = api_.objectIdOf(buffer);
    const Term start = api_.constant(baseOf(object));
    Text text = object == 0 || buffer == start ? Text() : at(start);
    const Term result = api_.opaque(call);
    // The terminator that comes next, at an unknown offset, would take the text from memory.
    if (object != 0) files_[object] = text += *file;
    return result;
  };
  api_.on("fread", [readInto](Call &call) { return readInto(call, call.value(3)); });
  api_.on("std::basic_istream::read", [readInto](Call &call) { return readInto(call, call.self); });
  api_.on("std::basic_ifstream::rdbuf std::basic_fstream::rdbuf", [this](Call &call) -> Outcome {
    return fileBehind(call.self) ? Outcome(call.self) : std::nullopt;
  });
  api_.on("std::istreambuf_iterator::(constructor) std::istreambuf_iterator::(copy)",
          [this](Call &call) -> Outcome {
            if (const std::optional<Text> file = call.size() == 0 ? std::nullopt
                                                 : call.arguments[0].type->isPointerType()
                                                     ? fileBehind(call.value(0))
                                                     : fileBehind(call.address(0)))
              files_[api_.objectIdOf(call.self)] = *file;
            return {};
          });
}

} // namespace hetcheck::opencl
