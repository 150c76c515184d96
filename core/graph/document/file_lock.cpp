#include "document/file_lock.h"

#include "base/text.h"

#include <QLockFile>

namespace thalweg {

FileLock::FileLock(const std::filesystem::path& file, std::chrono::seconds patience)
    : lock_(std::make_unique<QLockFile>(QString::fromStdString(toText(file)))) {
    // Age is no sign that the holder has gone; only the end of its process is.
    lock_->setStaleLockTime(0);
    // A process that was killed before it wrote its id leaves an empty file, which Qt never takes
    // to be stale. The system refuses this removal while the holder lives.
    if (std::error_code missing; std::filesystem::file_size(file, missing) == 0) {
        lock_->removeStaleLockFile();
    }
    if (!lock_->tryLock(patience)) {
        state_ = lock_->error() == QLockFile::LockFailedError ? State::Busy : State::Unwritable;
    }
}

FileLock::~FileLock() = default;

} // namespace thalweg
