// Draws the work that a fault of ordering is about.
//   line | host                  | 'stream'
//     12 |                       | cudaMemcpyAsync writes 'frame'
//     13 | cudaEventSynchronize  | :
//     14 | reads 'frame'         | : may still run
#include "OrderWording.h"

#include <fmt/format.h>

#include <algorithm>

namespace hetcheck::ordering {
namespace {

constexpr std::size_t MaxBetween = 4;

struct Row {
  unsigned line = 0;
  /// 0 is the host's, and 1 that of the command that may still run.
  std::size_t column = 0;
  std::string text;
};

class Picture {
public:
  Picture(const Study &study, const Hazard &hazard) : study_(study) {
    const std::vector<Operation> &operations = study.timeline.operations;
    add(operations[hazard.earlier], hazard.first);
    add(operations[hazard.later], hazard.second);
    const Row last = rows_.back();
    rows_.pop_back();
    for (Time time = hazard.earlier + 1; time < hazard.later; ++time)
      if (isShown(operations[time])) add(operations[time], nullptr);
    if (rows_.size() > MaxBetween + 1) {
      rows_.erase(rows_.begin() + 2, rows_.end() - (MaxBetween - 1));
      rows_[1] = {0, 0, "..."};
    }
    rows_.push_back(last);
  }

  std::string draw() const {
    std::vector<std::size_t> widths;
    widths.reserve(titles_.size());
    for (const std::string &title : titles_) widths.push_back(title.size());
    for (const Row &row : rows_) widths[row.column] = std::max(widths[row.column], row.text.size());
    widths[1] = std::max(widths[1], StillRuns.size());
    std::string text;
    const auto addLine = [&](const std::string &number, const std::vector<std::string> &cells) {
      text += fmt::format("{:>5}", number);
      for (std::size_t column = 0; column < cells.size(); ++column)
        text += fmt::format(" | {:{}}", cells[column], widths[column]);
      text.erase(text.find_last_not_of(' ') + 1);
      text += '\n';
    };
    addLine("line", titles_);
    for (const Row &row : rows_) {
      std::vector<std::string> cells(titles_.size());
      cells[1] = &row == &rows_.back() ? StillRuns : ":";
      cells[row.column] = row.text;
      addLine(row.line == 0 ? "" : std::to_string(row.line), cells);
    }
    return text;
  }

private:
  static constexpr std::string_view StillRuns = ": may still run";

  static Term queueOf(const Operation &command) {
    return (*command.frame)(command.as<Command>()->queue);
  }

  bool isShown(const Operation &operation) const {
    if (const auto *wait = operation.as<Wait>()) return wait->isPromised;
    return operation.as<Command>() && std::ranges::count(queues_, queueOf(operation)) != 0;
  }

  /// The two commands of a race get a column each, even in one queue that keeps no order.
  std::size_t columnOf(const Operation &command, bool isHalf) {
    if (!isHalf) return 1 + (std::ranges::find(queues_, queueOf(command)) - queues_.begin());
    const std::string name = queueNameOf(study_, command);
    titles_.push_back(name.empty() ? "device" : name);
    queues_.push_back(queueOf(command));
    return queues_.size();
  }

  void add(const Operation &operation, const Touch *touch) {
    Row row{placeOf(operation.event->site).line};
    if (operation.as<Command>()) {
      row.column = columnOf(operation, rows_.empty() || touch);
      row.text = nameOf(study_, operation);
    } else if (const auto *wait = operation.as<Wait>()) {
      row.text = wait->name;
    }
    if (touch)
      row.text += fmt::format("{}{} {}", row.text.empty() ? "" : " ", verbFor(*touch),
                              nameOf(study_, touch->object));
    if (touch || rows_.empty() || rows_.back().line != row.line || rows_.back().text != row.text)
      rows_.push_back(std::move(row));
  }

  const Study &study_;
  std::vector<std::string> titles_{"host"};
  std::vector<Term> queues_;
  std::vector<Row> rows_;
};

} // namespace

std::string drawTimeline(const Study &study, const Hazard &hazard) {
  return Picture(study, hazard).draw();
}

} // namespace hetcheck::ordering
