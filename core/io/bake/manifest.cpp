#include "bake/manifest.h"

#include "base/error.h"
#include "base/text.h"
#include "document/json_file.h"

#include <QFile>
#include <nlohmann/json.hpp>

namespace thalweg {

bool staysInFolder(const std::string& name) {
    const std::filesystem::path path = toPath(name);
    return !name.empty() && !path.has_root_path() &&
           std::none_of(path.begin(), path.end(), [](const std::filesystem::path& part) {
               return toText(part).starts_with('.');
           });
}

std::set<std::string> filesListedIn(const std::filesystem::path& manifest) {
    std::set<std::string> names;
    try {
        const Json json = readJsonFile(manifest);
        if (json.contains("preset") && json.contains("format")) {
            names = json.at("files").get<std::set<std::string>>();
            names.merge(json.value(beingReplacedKey, std::set<std::string>()));
            names.insert(manifestName);
        }
    } catch (const std::exception&) {
        return {};
    }
    std::erase_if(names, std::not_fn(staysInFolder));
    return names;
}

Json manifestIn(const std::filesystem::path& folder) {
    try {
        const Json manifest = readJsonFile(folder / manifestName);
        return manifest.is_object() ? manifest : Json::object();
    } catch (const Error&) {
        return Json::object();
    }
}

std::string hexOf(Key key) {
    return fmt::format("{:016x}", key);
}

Key hashOfFile(const std::filesystem::path& path) {
    QFile file(path);
    const uchar* bytes = file.open(QIODevice::ReadOnly) ? file.map(0, file.size()) : nullptr;
    return bytes == nullptr ? 0 : hashBytes(bytes, file.size(), 0);
}

Key buildKey() {
    static const Key key = hashOfFile(":/source_hashes.txt");
    return key;
}

std::set<std::string> exportedFilesIn(const std::filesystem::path& folder) {
    std::set<std::string> names = filesListedIn(folder / manifestName);
    names.erase(manifestName);
    return names;
}

std::vector<std::string> changedFilesIn(const std::filesystem::path& folder) {
    const Json hashes = manifestIn(folder).value("hashes", Json::object());
    std::vector<std::string> changed;
    std::ranges::copy_if(exportedFilesIn(folder), std::back_inserter(changed),
                         [&](const std::string& name) {
                             return !hashes.contains(name) ||
                                    hashes[name] != hexOf(hashOfFile(folder / toPath(name)));
                         });
    return changed;
}

void requireNotExported(const std::filesystem::path& file, const std::filesystem::path& folder) {
    for (const std::string& name : filesListedIn(folder / manifestName)) {
        if (std::error_code missing;
            std::filesystem::equivalent(file, folder / toPath(name), missing)) {
            throw Error(
                "{}: it is an input, and this export would replace it. Choose another folder.",
                toText(file));
        }
    }
}

} // namespace thalweg
