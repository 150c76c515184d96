#include "bake/staging.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/text.h"
#include "document/json_file.h"

#include <nlohmann/json.hpp>

namespace thalweg {
namespace {

namespace fs = std::filesystem;

/// Covers what a file was made from, and the code that made it.
std::string stampOf(Key key) {
    return hexOf(hashOf(key, buildKey()));
}

} // namespace

Staging::Staging(fs::path folder) : folder_(std::move(folder)), swap_(folder_) {
    try {
        madeFolder_ = makeFolder(folder_);
        if (!lock_.emplace(folder_ / ".thalweg-lock").isHeld()) {
            throw Error(
                "{}: {}.", toText(folder_),
                lock_->state() == FileLock::State::Busy
                    ? "another bake is writing there. Wait for it, or choose another folder"
                    : "cannot be written to. Check its permissions and that the disk has room");
        }
        swap_.settle();
        fs::create_directories(swap_.staged(manifestName).parent_path());
    } catch (const fs::filesystem_error& error) {
        throw Error("{}: cannot be used as the output folder: {}. Close any program that has "
                    "its files open, or choose another with -o.",
                    toText(folder_), error.code().message());
    }
    previous_ = filesListedIn(folder_ / manifestName);
    previousManifest_ = manifestIn(folder_);
}

Staging::~Staging() {
    try {
        swap_.settle();
        lock_.reset();
        if (madeFolder_ && fs::is_empty(folder_)) {
            fs::remove(folder_);
        }
    } catch (const std::exception&) {
        // The next export into this folder tries again.
    }
}

fs::path Staging::path(const std::string& name, Key key) {
    if (!staysInFolder(name)) {
        throw Error(
            "The preset asked to write \"{}\", which is outside its folder. Mend the plugin.",
            printable(name));
    }
    if (!previous_.contains(name) && fs::exists(fs::symlink_status(folder_ / toPath(name)))) {
        throw Error(
            "{}: this file is in the way, and is not from an earlier bake. Move it, or choose "
            "another folder with -o.",
            toText(folder_ / toPath(name)));
    }
    const std::scoped_lock lock(mutex_);
    names_.insert(name);
    if (key != 0) {
        keys_[name] = key;
    }
    kept_.erase(name);
    fs::path staged = swap_.staged(name);
    fs::create_directories(staged.parent_path());
    return staged;
}

// A file that is left in place keeps its date, by which engines decide what to import again.
void Staging::leaveInPlace(const std::string& name, const std::string& hash) {
    const std::scoped_lock lock(mutex_);
    kept_[name] = hash;
}

bool Staging::wasNoted(const char* list, const std::string& name, const std::string& hash) const {
    const auto notes = previousManifest_.find(list);
    return notes != previousManifest_.end() && notes->contains(name) && notes->at(name) == hash;
}

bool Staging::isAsWritten(const std::string& name) const {
    return wasNoted("hashes", name, hexOf(hashOfFile(folder_ / toPath(name))));
}

std::vector<std::string> Staging::backUpEdits() const {
    std::vector<std::string> copies;
    for (const std::string& name : previous_) {
        const fs::path file = folder_ / toPath(name);
        // Godot rewrites its own .import files.
        if (name == manifestName || name.ends_with(".import") || kept_.contains(name) ||
            !fs::is_regular_file(file) || isAsWritten(name)) {
            continue;
        }
        std::string copy = name + ".bak";
        for (int number = 2; fs::exists(fs::symlink_status(folder_ / toPath(copy))); ++number) {
            copy = fmt::format("{}.bak{}", name, number);
        }
        fs::copy_file(file, folder_ / toPath(copy));
        copies.push_back(copy);
    }
    return copies;
}

bool Staging::keep(const std::string& name, Key key) {
    if (!previous_.contains(name) || !wasNoted("stamps", name, stampOf(key)) ||
        !isAsWritten(name)) {
        return false;
    }
    path(name, key);
    leaveInPlace(name, previousManifest_.at("hashes").at(name));
    return true;
}

void Staging::keepTheRest() {
    for (const Json hashes = previousManifest_.is_object()
                                 ? previousManifest_.value("hashes", Json::object())
                                 : Json();
         const auto& [name, hash] : hashes.items()) {
        if (previous_.contains(name) && hash.is_string() && names_.insert(name).second) {
            leaveInPlace(name, hash);
        }
    }
}

void Staging::begin(const std::string& name, const std::string& text) {
    const fs::path staged = path(name);
    const std::string hash = hexOf(hashBytes(text.data(), text.size(), 0));
    if (wasNoted("hashes", name, hash) && fs::is_regular_file(folder_ / toPath(name))) {
        leaveInPlace(name, hash);
    } else {
        writeTextFile(text, staged);
    }
}

void Staging::keepIfSame(const std::string& name, const std::string& hash) {
    const fs::path old = folder_ / toPath(name);
    const std::uintmax_t size = fs::file_size(swap_.staged(name));
    if (fs::is_regular_file(fs::symlink_status(old)) && fs::file_size(old) == size &&
        hexOf(hashOfFile(old)) == hash) {
        leaveInPlace(name, hash);
    }
}

std::vector<std::string> Staging::staleSidecars() const {
    std::vector<std::string> found;
    for (const std::string& name : names_) {
        for (const char* ending : {".ovr", ".aux.xml"}) {
            if (fs::exists(folder_ / toPath(name + ending))) {
                found.push_back(name + ending);
            }
        }
    }
    return found;
}

std::size_t Staging::commit(Json manifest) {
    manifest["files"] = names_;
    for (const std::string& name : names_) {
        manifest["hashes"][name] =
            kept_.contains(name) ? kept_.at(name) : hexOf(hashOfFile(swap_.staged(name)));
    }
    for (const auto& [name, hash] : kept_) {
        if (!keys_.contains(name) && previousManifest_.contains("stamps") &&
            previousManifest_["stamps"].contains(name)) {
            manifest["stamps"][name] = previousManifest_["stamps"][name];
        }
    }
    for (const auto& [name, key] : keys_) {
        manifest["stamps"][name] = stampOf(key);
    }
    path(manifestName);
    std::set<std::string> leaving;
    std::ranges::set_difference(previous_, names_, std::inserter(leaving, leaving.end()));
    names_.erase(manifestName);
    try {
        std::set<std::string> arriving;
        for (const std::string& name : names_) {
            if (!kept_.contains(name)) {
                keepIfSame(name, manifest["hashes"][name]);
            }
            if (!kept_.contains(name)) {
                arriving.insert(name);
            }
        }
        swap_.commit(manifest, arriving, leaving);
    } catch (const fs::filesystem_error& error) {
        throw Error("{}: cannot be replaced: {}. Close any program that has it open, and check "
                    "that the disk has room.",
                    toText(error.path1()), error.code().message());
    }
    return names_.size() + 1;
}

} // namespace thalweg
