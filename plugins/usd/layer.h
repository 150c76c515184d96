#pragma once

// A USD layer in memory, with as much of Sdf's data model as the preset needs.

#include "writers/files.h"

#include <list>

namespace thalweg::usd {

/// These are the numbers by which a crate file knows its types.
enum class Type : std::uint8_t {
    Bool = 1,
    Int = 3,
    Float = 8,
    Double = 9,
    String = 10,
    Token = 11,
    Asset = 12,
    HalfQuaternion = 18,
    Float2 = 20,
    Double3 = 23,
    Float3 = 24,
    Float4 = 28,
    TokenListOp = 32,
    PathListOp = 34,
    TokenVector = 41,
    Specifier = 42,
    Variability = 44,
    TimeSamples = 46,
    DoubleVector = 48,
};

struct Value {
    Type type = Type::Token;
    std::vector<std::string> texts; ///< These are its tokens or its paths, or else its one text.
    QByteArray bytes;
    std::optional<std::uint64_t> count; ///< Only an array has one.
    std::vector<Value> samples;         ///< There is one for each time code, from 1.
};

inline Value token(std::string text) {
    return {Type::Token, {std::move(text)}};
}

template <typename Number>
Value scalar(Type type, const Number& number) {
    return {type, {}, bytesOf(std::span<const Number>(&number, 1))};
}

template <typename Element>
Value array(Type type, const std::vector<Element>& elements) {
    return {type, {}, bytesOf(std::span(elements)), elements.size()};
}

using Fields = std::map<std::string, Value>;

struct Property {
    std::string name;
    Fields fields; ///< A relationship has no "typeName".
};

struct Prim {
    Prim& addChild(std::string childName, const std::string& type);
    /// These return the new property's fields, to which metadata can be added.
    Fields& addAttribute(std::string property, const std::string& type,
                         std::optional<Value> value = {});
    Fields& addUniform(std::string property, const std::string& type, Value value);
    Fields& addPrimvar(const std::string& primvar, const std::string& type, Value value,
                       const std::string& interpolation = "vertex");
    void addConnection(std::string property, const std::string& type, std::string source);
    void addRelationship(std::string property, std::vector<std::string> targets);

    std::string name; ///< It is empty for the layer itself.
    std::string path;
    Fields fields;
    std::list<Property> properties;
    std::list<Prim> children;
};

} // namespace thalweg::usd
