#pragma once

#include <chrono>
#include <filesystem>
#include <memory>

class QLockFile;

namespace thalweg {

/// A lock file, which lasts as long as this object. One whose process was killed is taken over.
class FileLock {
public:
    enum class State { Held, Busy, Unwritable };

    /// Waits for another holder for at most `patience`.
    explicit FileLock(const std::filesystem::path& file, std::chrono::seconds patience = {});
    ~FileLock();

    State state() const { return state_; }
    bool isHeld() const { return state_ == State::Held; }

private:
    std::unique_ptr<QLockFile> lock_;
    State state_ = State::Held;
};

} // namespace thalweg
