#include "tools/selected_items.h"

#include "editing/shores.h"
#include "project/clipboard.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>
#include <nlohmann/json.hpp>

namespace thalweg {
namespace {

constexpr const char* copyMimeType = "application/x-thalweg+json";

void applyPasting(Session& session, const QString& title,
                  const std::function<Pasted(const Document&)>& paste) {
    Items added;
    if (session.apply(title, [&](const Document& document) {
            Pasted pasted = paste(document);
            added = std::move(pasted.items);
            return std::move(pasted.document);
        })) {
        selectItems(session, added);
    }
}

Items requireSelection(const Session& session) {
    Items items = selectedItems(session);
    if (items.empty()) {
        throw Error("Nothing is selected. Click a river, a lake, a rock or a node first.");
    }
    return items;
}

} // namespace

Items selectedItems(const Session& session) {
    const Selection& selection = session.selection();
    const RiverNetwork& network = session.map().network();
    Items items{.reaches = selection.reaches, .obstacles = selection.obstacles};
    if (const auto shore = selection.shore
                               ? nearestShore(network, *selection.shore, anchorRangeMetres)
                               : std::nullopt) {
        // The shore of a hole is not the lake's own.
        items.areas = shore->ring == 0 ? std::set{network.areas[shore->area]->id} : std::set<int>();
    }
    if (selection.structure &&
        std::ranges::count(network.structures, *selection.structure, &Structure::position) > 0) {
        items.structures = {*selection.structure};
    }
    if (!selection.node.empty()) {
        items.nodes = {selection.node};
    }
    items.add(selection.others);
    return items;
}

void selectItems(Session& session, const Items& items) {
    const RiverNetwork& network = session.map().network();
    Selection selection{.reaches = items.reaches, .obstacles = items.obstacles};
    for (const auto& area : network.areas) {
        if (!selection.shore && items.areas.contains(area->id)) {
            selection.shore = shorePointOf(network, *area);
        }
    }
    if (!items.structures.empty()) {
        selection.structure = *items.structures.begin();
    }
    selection.node = items.nodes.empty() ? "" : *items.nodes.begin();
    if (items.areas.size() + items.structures.size() + items.nodes.size() > 1) {
        selection.others = {
            .areas = items.areas, .structures = items.structures, .nodes = items.nodes};
    }
    session.select(std::move(selection));
}

bool copySelection(Session& session) {
    try {
        const std::string text = copyOf(session.document(), requireSelection(session)).dump();
        auto* data = new QMimeData;
        data->setData(copyMimeType, QByteArray::fromStdString(text));
        QGuiApplication::clipboard()->setMimeData(data);
        return true;
    } catch (const std::exception& error) {
        Q_EMIT session.refused(error.what());
        return false;
    }
}

void pasteClipboard(Session& session, std::optional<Point> place) {
    const QMimeData* data = QGuiApplication::clipboard()->mimeData();
    const QByteArray text = data != nullptr ? data->data(copyMimeType) : QByteArray();
    applyPasting(session, "Paste", [&](const Document& document) {
        return withPasted(document, Json::parse(text.toStdString(), nullptr, false), place);
    });
}

void duplicateSelection(Session& session) {
    applyPasting(session, "Duplicate", [&](const Document& document) {
        return withDuplicate(document, requireSelection(session));
    });
}

void labelItems(Session& session, const QString& title, const Items& items, const Label& label) {
    session.apply(title,
                  [&](Document document) { return withLabel(std::move(document), items, label); });
}

} // namespace thalweg
