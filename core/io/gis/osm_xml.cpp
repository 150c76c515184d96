#include "gis/osm_xml.h"

#include "base/text.h"
#include "gis/gdal_support.h"

#include <cpl_json.h>
#include <cpl_minixml.h>

#include <map>

namespace thalweg {
namespace {

/// Larger files come from tools that sort, unless their header says otherwise.
constexpr GIntBig alwaysSortedBytes = 32 << 20;

std::string headerOf(const std::string& source) {
    const GDALOpenInfo file(source.c_str(), GA_ReadOnly);
    return lowered(std::string(file.pabyHeader, file.pabyHeader + file.nHeaderBytes));
}

bool mayBeOutOfOrder(const std::string& source, const std::string& header) {
    VSIStatBufL status{};
    return header.find("<osm") != std::string::npos &&
           (header.find("overpass") != std::string::npos ||
            header.find("josm") != std::string::npos ||
            (VSIStatL(source.c_str(), &status) == 0 && status.st_size < alwaysSortedBytes));
}

bool isOverpassJson(const std::string& header) {
    return header.find(R"("elements")") != std::string::npos &&
           header.find("overpass") != std::string::npos &&
           header.find("featurecollection") == std::string::npos;
}

/// An element of Overpass's JSON, as its XML would have it. The caller owns it.
CPLXMLNode* xmlOfJson(const std::string& name, const CPLJSONObject& object) {
    CPLXMLNode* element = CPLCreateXMLNode(nullptr, CXT_Element, name.c_str());
    for (const char* attribute : {"id", "ref", "type", "role", "lat", "lon"}) {
        if (const CPLJSONObject value = object.GetObj(attribute); value.IsValid()) {
            CPLAddXMLAttributeAndValue(element, attribute, value.ToString().c_str());
        }
    }
    for (const CPLJSONObject& value : object.GetObj("tags").GetChildren()) {
        CPLXMLNode* tag = CPLCreateXMLNode(element, CXT_Element, "tag");
        CPLAddXMLAttributeAndValue(tag, "k", value.GetName().c_str());
        CPLAddXMLAttributeAndValue(tag, "v", value.ToString().c_str());
    }
    const CPLJSONArray places = object.GetArray("geometry");
    for (const CPLJSONObject& place : places) {
        // A node outside the query's box has null for its place.
        if (place.GetType() == CPLJSONObject::Type::Object) {
            CPLAddXMLChild(element, xmlOfJson("nd", place));
        }
    }
    for (const CPLJSONObject& id : places.IsValid() ? CPLJSONArray() : object.GetArray("nodes")) {
        CPLAddXMLAttributeAndValue(CPLCreateXMLNode(element, CXT_Element, "nd"), "ref",
                                   id.ToString().c_str());
    }
    for (const CPLJSONObject& member : object.GetArray("members")) {
        CPLAddXMLChild(element, xmlOfJson("member", member));
    }
    return element;
}

CPLXMLNode* parseOverpassJson(const std::string& source) {
    CPLJSONDocument document;
    if (!document.Load(source)) {
        return nullptr;
    }
    CPLXMLNode* root = CPLCreateXMLNode(nullptr, CXT_Element, "osm");
    // GDAL walks the whole list of children to append one, so they are linked here.
    CPLXMLNode** tail = &root->psChild;
    for (const CPLJSONObject& element : document.GetRoot().GetArray("elements")) {
        *tail = xmlOfJson(element.GetString("type"), element);
        tail = &(*tail)->psNext;
    }
    return root;
}

std::vector<const CPLXMLNode*> childrenOf(const CPLXMLNode* parent, std::string_view name) {
    std::vector<const CPLXMLNode*> children;
    for (const CPLXMLNode* child = parent->psChild; child != nullptr; child = child->psNext) {
        if (child->eType == CXT_Element && child->pszValue == name) {
            children.push_back(child);
        }
    }
    return children;
}

std::string attributeOf(const CPLXMLNode* element, const char* name) {
    const std::unique_ptr<char, decltype(&VSIFree)> escaped(
        CPLEscapeString(CPLGetXMLValue(element, name, ""), -1, CPLES_XML), VSIFree);
    return escaped.get();
}

std::string tagsOf(const CPLXMLNode* element) {
    std::string tags;
    for (const CPLXMLNode* tag : childrenOf(element, "tag")) {
        tags +=
            fmt::format(R"(<tag k="{}" v="{}"/>)", attributeOf(tag, "k"), attributeOf(tag, "v"));
    }
    return tags;
}

/// Numbers elements anew, in the order in which they are first mentioned.
class OsmElements {
public:
    int numberOf(const std::string& id) {
        return numbers_.try_emplace(id, static_cast<int>(numbers_.size()) + 1).first->second;
    }

    /// Overpass may list an element twice, once without its tags.
    void set(int number, std::string xml) {
        if (xml.size() > texts_[number].size()) {
            texts_[number] = std::move(xml);
        }
    }

    void appendTo(std::string& text) const {
        for (const auto& [number, xml] : texts_) {
            text += xml + '\n';
        }
    }

private:
    std::map<std::string, int> numbers_;
    std::map<int, std::string> texts_;
};

class OsmSorter {
public:
    std::string sorted(const CPLXMLNode* root) && {
        // JOSM keeps what the user has deleted, until it is uploaded.
        const auto living = [&](std::string_view name) {
            std::vector<const CPLXMLNode*> elements = childrenOf(root, name);
            std::erase_if(elements, [](const CPLXMLNode* element) {
                return attributeOf(element, "action") == "delete" ||
                       attributeOf(element, "visible") == "false";
            });
            return elements;
        };
        std::ranges::for_each(living("node"), [&](const CPLXMLNode* node) { addNode(node, "id"); });
        for (const CPLXMLNode* way : living("way")) {
            addWay(way, "id");
        }
        std::ranges::for_each(living("relation"),
                              [&](const CPLXMLNode* relation) { addRelation(relation); });
        std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<osm version=\"0.6\">\n";
        for (const OsmElements* elements : {&nodes_, &ways_, &relations_}) {
            elements->appendTo(text);
        }
        return text + "</osm>\n";
    }

private:
    /// Overpass's "out geom" gives the place of a node where a way names it, at times with no id.
    int addNode(const CPLXMLNode* node, const char* idAttribute) {
        const std::string id = attributeOf(node, idAttribute);
        const std::string latitude = attributeOf(node, "lat");
        const std::string place =
            fmt::format(R"(lat="{}" lon="{}")", latitude, attributeOf(node, "lon"));
        const int number = nodes_.numberOf(id.empty() ? place : id);
        if (!latitude.empty()) {
            nodes_.set(number,
                       fmt::format(R"(<node id="{}" {}>{}</node>)", number, place, tagsOf(node)));
        }
        return number;
    }

    int addWay(const CPLXMLNode* way, const char* idAttribute) {
        const int number = ways_.numberOf(attributeOf(way, idAttribute));
        std::string nodes;
        for (const CPLXMLNode* node : childrenOf(way, "nd")) {
            nodes += fmt::format(R"(<nd ref="{}"/>)", addNode(node, "ref"));
        }
        if (!nodes.empty()) {
            ways_.set(number,
                      fmt::format(R"(<way id="{}">{}{}</way>)", number, nodes, tagsOf(way)));
        }
        return number;
    }

    void addRelation(const CPLXMLNode* relation) {
        std::string members;
        for (const CPLXMLNode* member : childrenOf(relation, "member")) {
            if (attributeOf(member, "type") == "way") {
                members += fmt::format(R"(<member type="way" ref="{}" role="{}"/>)",
                                       addWay(member, "ref"), attributeOf(member, "role"));
            }
        }
        const int number = relations_.numberOf(attributeOf(relation, "id"));
        relations_.set(number, fmt::format(R"(<relation id="{}">{}{}</relation>)", number, members,
                                           tagsOf(relation)));
    }

    OsmElements nodes_;
    OsmElements ways_;
    OsmElements relations_;
};

} // namespace

std::string inPlanetOrder(const std::string& source, const MemoryFolder& copies) {
    const std::string header = headerOf(source);
    const bool isJson = isOverpassJson(header);
    if (!isJson && !mayBeOutOfOrder(source, header)) {
        return source;
    }
    const CPLXMLTreeCloser tree(isJson ? parseOverpassJson(source)
                                       : CPLParseXMLFile(source.c_str()));
    const CPLXMLNode* root = tree ? CPLGetXMLNode(tree.get(), "=osm") : nullptr;
    if (root == nullptr) {
        // The driver will say what is wrong with it.
        CPLErrorReset();
        return source;
    }
    return copies.write(CPLGetFilename(source.c_str()), OsmSorter().sorted(root));
}

} // namespace thalweg
