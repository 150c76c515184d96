#include "document/json_file.h"

#include "base/error.h"
#include "base/reason.h"
#include "base/text.h"

#include <QSaveFile>
#include <nlohmann/json.hpp>

#include <fstream>

namespace thalweg {
namespace {

std::string oneLine(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void append(std::string& text, const Json& json, const std::string& indent) {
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
        append(text, *item, inner);
    }
    text += '\n' + indent + (json.is_array() ? ']' : '}');
}

} // namespace

Json jsonOf(const Box& box) {
    return {box.low.x, box.low.y, box.high.x, box.high.y};
}

std::string formatJson(const Json& json) {
    std::string text;
    append(text, json, "");
    return text + '\n';
}

void writeJsonFile(const Json& json, const std::filesystem::path& path) {
    writeTextFile(formatJson(json), path);
}

void writeTextFile(const std::string& text, const std::filesystem::path& path) {
    QSaveFile file(QString::fromStdString(toText(path)));
    // `commit` alone would miss a disk that fills up part of the way through.
    if (!file.open(QIODevice::WriteOnly) ||
        file.write(text.data(), std::ssize(text)) != std::ssize(text) || !file.flush() ||
        !file.commit()) {
        throw Error(
            "{}: cannot be written: {}. Check that its folder exists, is writable and has room.",
            toText(path),
            file.error() == QFileDevice::NoError ? "it was cut short"
                                                 : file.errorString().toStdString());
    }
}

Json readJsonFile(const std::filesystem::path& path) {
    std::ifstream stream(path, std::ios::binary);
    if (!stream || !std::filesystem::is_regular_file(path)) {
        throw Error("{}: there is no such file, or it cannot be read. Check the path.",
                    toText(path));
    }
    // Copying or printing a value recurses through it.
    const auto limitDepth = [&](int depth, Json::parse_event_t, const Json&) {
        constexpr int deepest = 64;
        if (depth > deepest) {
            throw Error("{}: it nests too deeply to be one of Thalweg's files. Check the path.",
                        toText(path));
        }
        return true;
    };
    try {
        return Json::parse(stream, limitDepth);
    } catch (const Json::exception& error) {
        throwDamaged(path, error);
    }
}

void throwDamaged(const std::filesystem::path& path, const std::exception& cause) {
    throw Error(
        "{}: it is damaged or cut short ({}). Restore it from a copy, or import its files again.",
        toText(path), reasonOf(cause));
}

} // namespace thalweg
