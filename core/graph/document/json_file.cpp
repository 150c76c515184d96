#include "document/json_file.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/reason.h"
#include "base/text.h"
#include "document/packed_json.h"

#include <QRegularExpression>
#include <QSaveFile>
#include <nlohmann/json.hpp>

#include <fstream>

namespace thalweg {
namespace {

std::string oneLine(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// `drain` may take the text so far, so that a large file is never held whole.
void append(std::string& text, const Json& json, const std::string& indent,
            const std::function<void(std::string&)>& drain) {
    if (json.is_binary()) {
        Json pairs = Json::array();
        for (const auto [x, y] : unpacked(json)) {
            pairs.push_back({x, y});
        }
        append(text, pairs, indent, drain);
        return;
    }
    if (!json.is_structured() || json.empty() || (json.is_array() && json.front().is_number())) {
        text += oneLine(json);
        return;
    }
    const std::string inner = indent + ' ';
    text += json.is_array() ? '[' : '{';
    for (auto item = json.begin(); item != json.end(); ++item) {
        text += item == json.begin() ? "\n" : ",\n";
        text += inner;
        if (json.is_object()) {
            text += oneLine(item.key()) + ": ";
        }
        append(text, *item, inner, drain);
        drain(text);
    }
    text += '\n' + indent + (json.is_array() ? ']' : '}');
}

} // namespace

Json jsonOf(const Box& box) {
    return {box.low.x, box.low.y, box.high.x, box.high.y};
}

std::string formatJson(const Json& json) {
    std::string text;
    append(text, json, "", [](std::string&) {});
    return text + '\n';
}

namespace {

void saveSafely(const std::filesystem::path& path, const std::function<bool(QSaveFile&)>& write) {
    const auto save = [&] {
        QSaveFile file(QString::fromStdString(toText(path)));
        // `commit` alone would miss a disk that fills up part of the way through.
        if (file.open(QIODevice::WriteOnly) && write(file) && file.flush() && file.commit()) {
            return true;
        }
        if (file.error() == QFileDevice::RenameError) {
            return false;
        }
        throw Error(
            "{}: cannot be written: {}. Check that its folder exists, is writable and has room.",
            toText(path),
            file.error() == QFileDevice::NoError
                ? "it was cut short"
                : file.errorString().remove(QRegularExpression("\\.$")).toStdString());
    };
    if (!tryWhileInUse(save)) {
        throw Error("{}: cannot be replaced. Close any program that has it open.", toText(path));
    }
}

bool writeAll(QSaveFile& file, const std::string& text) {
    return file.write(text.data(), std::ssize(text)) == std::ssize(text);
}

} // namespace

void writeJsonFile(const Json& json, const std::filesystem::path& path) {
    constexpr std::size_t chunkBytes = 1 << 20;
    saveSafely(path, [&](QSaveFile& file) {
        bool isWhole = true;
        std::string text;
        append(text, json, "", [&](std::string& chunk) {
            if (chunk.size() > chunkBytes) {
                isWhole = isWhole && writeAll(file, chunk);
                chunk.clear();
            }
        });
        return isWhole && writeAll(file, text + '\n');
    });
}

void writeTextFile(const std::string& text, const std::filesystem::path& path) {
    saveSafely(path, [&](QSaveFile& file) { return writeAll(file, text); });
}

Json readJsonFile(const std::filesystem::path& path, bool packsLines) {
    std::ifstream stream(path, std::ios::binary);
    if (!stream || !std::filesystem::is_regular_file(path)) {
        throw Error("{}: there is no such file, or it cannot be read. Check the path.",
                    toText(path));
    }
    try {
        return parseJson(stream, packsLines);
    } catch (const NestsTooDeeply&) {
        throw Error("{}: it nests too deeply to be one of Thalweg's files. Check the path.",
                    toText(path));
    } catch (const std::invalid_argument& error) {
        throwDamaged(path, error);
    }
}

void throwDamaged(const std::filesystem::path& path, const std::exception& cause) {
    throw Error(
        "{}: it is damaged or cut short ({}). Restore it from a copy, or import its files again.",
        toText(path), reasonOf(cause));
}

} // namespace thalweg
