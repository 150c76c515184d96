#include "progress_bar.h"

#include <fmt/core.h>

#include <cstdio>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace thalweg {
namespace {

constexpr int cells = 40;

int cellsAt(int percent) {
    return percent * cells / 100;
}

} // namespace

ProgressBar::ProgressBar(std::string title)
    : title_(std::move(title)), isTerminal_(isatty(fileno(stderr)) != 0) {}

ProgressBar::~ProgressBar() {
    interrupt();
}

void ProgressBar::show(double fraction) {
    const int percent = static_cast<int>(100 * fraction);
    if (percent == shown_) {
        return;
    }
    std::string text;
    if (isTerminal_) {
        text = fmt::format("\r{} [{:{}}] {:3}%", title_, std::string(cellsAt(percent), '#'), cells,
                           percent);
    } else {
        text = shown_ < 0 ? title_ + " [" : "";
        text.append(cellsAt(percent) - cellsAt(shown_), '#');
        text += percent == 100 ? "] 100%" : "";
    }
    fmt::print(stderr, "{}", text);
    shown_ = percent;
}

void ProgressBar::interrupt() {
    if (shown_ >= 0) {
        std::fputc('\n', stderr);
    }
    shown_ = -1;
}

} // namespace thalweg
