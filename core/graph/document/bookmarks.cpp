#include "document/bookmarks.h"

#include "base/error.h"
#include "base/text.h"

#include <nlohmann/json.hpp>

namespace thalweg {

Document withBookmark(Document document, Bookmark bookmark) {
    constexpr std::size_t mostBookmarks = 200;
    constexpr double farthest = ProjectOrigin::farthestMetres;
    bookmark.name = printable(trimmed(bookmark.name));
    if (bookmark.name.empty()) {
        throw UsageError("A bookmark needs a name.");
    }
    Parameter{.name = "view", .defaultValue = "", .choices = {"top", "orbit", "walk"}}.check(
        bookmark.view);
    Parameter{"at", Numbers(), "m", -farthest, farthest}.check(
        Numbers{bookmark.target.x, bookmark.target.y});
    Parameter{"height", 0.0, "m", -farthest, farthest}.check(bookmark.height);
    Parameter{"span", 0.0, "m", 0.01, farthest}.check(bookmark.span);
    Parameter{"heading", 0.0, "°", -360, 360}.check(bookmark.heading);
    Parameter{"pitch", 0.0, "°", -90, 90}.check(bookmark.pitch);
    if (const auto old = std::ranges::find(document.bookmarks, bookmark.name, &Bookmark::name);
        old != document.bookmarks.end()) {
        *old = std::move(bookmark);
        return document;
    }
    if (document.bookmarks.size() == mostBookmarks) {
        throw Error("A project holds at most {} bookmarks. Remove one.", mostBookmarks);
    }
    document.bookmarks.push_back(std::move(bookmark));
    return document;
}

const Bookmark& bookmarkNamed(const Document& document, const std::string& name) {
    const auto found = std::ranges::find(document.bookmarks, name, &Bookmark::name);
    if (found == document.bookmarks.end()) {
        std::vector<std::string> names(document.bookmarks.size());
        std::ranges::transform(document.bookmarks, names.begin(), &Bookmark::name);
        throw UsageError("There is no bookmark \"{}\". The project has {}.", printable(name),
                         names.empty() ? "none" : joined(names));
    }
    return *found;
}

Json bookmarkToJson(const Bookmark& bookmark) {
    return {{"name", bookmark.name},
            {"view", bookmark.view},
            {"at", {bookmark.target.x, bookmark.target.y}},
            {"height", bookmark.height},
            {"span", bookmark.span},
            {"heading", bookmark.heading},
            {"pitch", bookmark.pitch}};
}

Bookmark bookmarkFromJson(const Json& json) {
    const Bookmark usual;
    const auto [x, y] = json.at("at").get<std::array<double, 2>>();
    return {json.at("name"),
            json.value("view", usual.view),
            {x, y},
            json.value("height", usual.height),
            json.value("span", usual.span),
            json.value("heading", usual.heading),
            json.value("pitch", usual.pitch)};
}

} // namespace thalweg
