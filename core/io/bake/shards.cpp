#include "bake/shards.h"

#include "bake/staging.h"
#include "base/cancellation.h"
#include "base/error.h"
#include "base/text.h"
#include "document/json_file.h"
#include "gis/raster_writer.h"
#include "nodes/node_types.h"

#include <QImage>
#include <QRegularExpression>

namespace thalweg {
namespace {

constexpr int mostShards = 10'000;

struct Shard {
    std::filesystem::path folder;
    Json manifest;
    ExportShard place;
    std::string bake;
};

Shard readShard(const std::filesystem::path& folder) {
    const std::filesystem::path file = folder / manifestName;
    if (!std::filesystem::is_directory(folder)) {
        throw Error("{}: there is no such folder. Check the path.", toText(folder));
    }
    if (!std::filesystem::is_regular_file(file)) {
        throw Error(
            "{}: it has no manifest.json, so its bake did not finish. Run that shard again.",
            toText(folder));
    }
    Shard shard{folder, readJsonFile(file)};
    if (!shard.manifest.contains("shard")) {
        throw Error("{}: it was not baked with --shard. Leave it out.", toText(folder));
    }
    try {
        const Json& entry = shard.manifest["shard"];
        shard.place = parseShard(entry.at("part"));
        shard.bake = entry.at("bake");
    } catch (const Json::exception& error) {
        throwDamaged(file, error);
    }
    if (const std::vector<std::string> changed = changedFilesIn(folder); !changed.empty()) {
        throw Error("{}: it is missing, or is not as it was baked. Run shard {}/{} again.",
                    toText(folder / toPath(changed.front())), shard.place.number,
                    shard.place.count);
    }
    return shard;
}

/// Those that differ from most are taken to be the wrong ones.
void requireSameBake(const std::vector<Shard>& shards) {
    const auto areAlike = [](const Shard& one, const Shard& other) {
        return one.bake == other.bake && one.place.count == other.place.count;
    };
    const Shard& usual = *std::ranges::max_element(shards, {}, [&](const Shard& shard) {
        return std::ranges::count_if(shards, std::bind_front(areAlike, std::cref(shard)));
    });
    std::vector<std::string> odd;
    for (const Shard& shard : shards) {
        if (!areAlike(shard, usual)) {
            odd.push_back(toText(shard.folder));
        }
    }
    if (!odd.empty()) {
        throw Error("These are not from the same bake as {}: {}. Run them again with its sources, "
                    "flags, N and version of Thalweg.",
                    toText(usual.folder), joined(odd));
    }
}

/// They are in order of their numbers.
void requireOneWholeBake(const std::vector<Shard>& shards) {
    requireSameBake(shards);
    const Shard& first = shards.front();
    std::map<int, const Shard*> numbered;
    for (const Shard& shard : shards) {

        if (const auto [other, isNew] = numbered.emplace(shard.place.number, &shard); !isNew) {
            throw Error("{} and {} are both shard {}/{}. Leave one out.",
                        toText(other->second->folder), toText(shard.folder), shard.place.number,
                        shard.place.count);
        }
    }
    std::vector<std::string> missing;
    for (int number = 1; number <= first.place.count; ++number) {
        if (!numbered.contains(number)) {
            missing.push_back(fmt::format("{}/{}", number, first.place.count));
        }
    }
    if (!missing.empty()) {
        throw Error("These shards are missing: {}. Bake them, and name their folders too.",
                    joined(missing));
    }
}

/// Adds what another shard's manifest has of its own.
void mergeInto(Json& merged, const Json& other) {
    for (const auto& [key, value] : other.items()) {
        if (!merged.contains(key)) {
            merged[key] = value;
        } else if (key == "tiles") {
            merged[key].insert(merged[key].end(), value.begin(), value.end());
        } else if (value.is_object()) {
            mergeInto(merged[key], value);
        }
    }
}

void addPngPixels(const std::filesystem::path& from, const std::filesystem::path& to) {
    const QImage part(QString::fromStdString(toText(from)), "PNG");
    QImage whole(QString::fromStdString(toText(to)), "PNG");
    const bool isAlike =
        !part.isNull() && part.size() == whole.size() && part.format() == whole.format();
    if (isAlike) {
        std::ranges::transform(std::span(part.constBits(), part.sizeInBytes()),
                               std::span(whole.constBits(), whole.sizeInBytes()), whole.bits(),
                               std::bit_or());
    }
    if (!isAlike || !whole.save(QString::fromStdString(toText(to)), "PNG")) {
        throw Error(
            "{}: several shards have this file, and it cannot be joined. Bake it in one piece.",
            toText(from));
    }
}

Json mergedManifestOf(const std::vector<Shard>& shards) {
    Json merged = shards.front().manifest;
    for (const Shard& shard : std::span(shards).subspan(1)) {
        mergeInto(merged, shard.manifest);
    }
    for (const char* key : {"shard", "files", "hashes"}) {
        merged.erase(key);
    }
    return merged;
}

} // namespace

ExportShard parseShard(const std::string& text) {
    const auto match =
        QRegularExpression("^([0-9]{1,9})/([0-9]{1,9})$").match(QString::fromStdString(text));
    const ExportShard shard{match.captured(1).toInt(), match.captured(2).toInt()};
    if (shard.number < 1 || shard.number > shard.count || shard.count > mostShards) {
        throw UsageError("A shard cannot be \"{}\". It is I/N, with I from 1 to N, and N up to {}.",
                         printable(text), mostShards);
    }
    return shard;
}

Key bakeKeyOf(const Document& document) {
    Key key = hashOf(buildKey(), document.crs);
    if (document.origin) {
        key = hashOf(key, document.origin->position, document.origin->height);
    }
    for (Node node : document.nodes) {
        for (auto& [name, value] : node.parameters) {
            if (auto* files = std::get_if<Paths>(&value)) {
                // The rivers are in the document, and their files need not be there any more.
                for (const std::filesystem::path& file :
                     node.type == &riversNode() ? Paths() : *files) {
                    key = hashOf(key, hashOfFile(file));
                }
                files->clear();
            }
        }
        key = hashOf(key, node.id, node.isBypassed, node.ownKey(), Json(node.inputs).dump());
    }
    return key;
}

std::size_t mergeShards(const Paths& shards, const std::filesystem::path& folder,
                        const std::stop_token& stop) {
    for (const std::filesystem::path& shard : shards) {
        if (std::error_code missing; std::filesystem::equivalent(shard, folder, missing)) {
            throw UsageError("{}: it is one of the shards. Choose another folder with -o.",
                             toText(folder));
        }
    }
    std::vector<Shard> all(shards.size());
    parallelFor(all.size(), stop,
                [&](std::size_t index) { all[index] = readShard(shards[index]); });
    std::ranges::stable_sort(all, {}, [](const Shard& shard) { return shard.place.number; });
    requireOneWholeBake(all);

    std::map<std::string, Paths> partsOfFiles;
    for (const Shard& shard : all) {
        for (const std::string& name : exportedFilesIn(shard.folder)) {
            partsOfFiles[name].push_back(shard.folder / toPath(name));
        }
    }
    const std::vector<std::pair<std::string, Paths>> files(partsOfFiles.begin(),
                                                           partsOfFiles.end());
    Staging staging(folder);
    parallelFor(files.size(), stop, [&](std::size_t index) {
        const auto& [name, parts] = files[index];
        const std::filesystem::path merged = staging.path(name);
        std::filesystem::copy_file(parts.front(), merged);
        for (const std::filesystem::path& part : std::span(parts).subspan(1)) {
            part.extension() == ".png" ? addPngPixels(part, merged) : addGeoTiffTiles(part, merged);
        }
    });
    throwIfStopped(stop);
    staging.backUpEdits();
    return staging.commit(mergedManifestOf(all));
}

} // namespace thalweg
