#pragma once

#include <string>

namespace thalweg {

/// A bar on standard error. In a terminal it is redrawn in place; in a log it grows along one line.
class ProgressBar {
public:
    explicit ProgressBar(std::string title);
    ~ProgressBar();

    void show(double fraction);

    /// Ends the bar's line, so that a message can follow.
    void interrupt();

private:
    std::string title_;
    bool isTerminal_;
    int shown_ = -1; ///< Percent.
};

} // namespace thalweg
