// Debian 12 has no OpenUSD, so its binary format is written here. A crate is its values, then six
// tables that give them their places in the scene, and then the list of those tables.

#include "crate.h"

#include <lz4.h>

#include <cstring>
#include <numeric>

namespace thalweg::usd {
namespace {

using Integers = std::vector<std::int32_t>;

constexpr int headerBytes = 88;
constexpr std::uint64_t arrayBit = 1ULL << 63U;
constexpr std::uint64_t inlinedBit = 1ULL << 62U;

enum class SpecType : std::int32_t { Attribute = 1, Prim = 6, Layer = 7, Relationship = 8 };

class CrateWriter {
public:
    QByteArray encode(const Prim& layer) {
        numberPaths(layer, false);
        addSpecs(layer);
        putTables();
        QByteArray header("PXR-USDC\0\x08\0\0\0\0\0\0", 16);
        header += scalar(Type::Int, file_.size()).bytes;
        put<std::uint64_t>(sections_.size());
        for (const auto& [name, start, size] : sections_) {
            file_ += QByteArray(name).leftJustified(16, '\0');
            put(start);
            put(size);
        }
        return std::move(file_.replace(0, header.size(), header));
    }

private:
    struct Section {
        const char* name;
        std::int64_t start;
        std::int64_t size;
    };

    template <typename Number>
    void put(Number number) {
        file_ += scalar(Type::Int, number).bytes;
    }

    /// The first byte says that there is only one block.
    void putCompressed(const QByteArray& bytes) {
        const int size = static_cast<int>(bytes.size());
        QByteArray block(LZ4_compressBound(size), 0);
        block.resize(LZ4_compress_default(bytes.constData(), block.data(), size,
                                          static_cast<int>(block.size())));
        put<std::uint64_t>(1 + block.size());
        file_ += '\0' + block;
    }

    /// They are stored as differences, after an unused word and two bits each that say "four
    /// bytes".
    void putIntegers(Integers integers) {
        const QByteArray codes(std::ssize(integers) / 4 + (integers.size() % 4 > 0 ? 1 : 0),
                               '\xff');
        std::adjacent_difference(integers.begin(), integers.end(), integers.begin());
        putCompressed(QByteArray(4, 0) + codes + array(Type::Int, integers).bytes);
    }

    std::int32_t tokenOf(const std::string& text) {
        const auto [entry, isNew] = tokens_.try_emplace(text, tokens_.size());
        if (isNew) {
            tokenBytes_.append(text.c_str()).append('\0');
        }
        return entry->second;
    }

    /// Paths are listed depth first. A jump is -2 with neither a child nor a later sibling, -1 with
    /// only a child, 0 with only a sibling, and otherwise the distance to that sibling.
    void numberPaths(const Prim& prim, bool hasSibling) {
        const std::size_t own = jumps_.size();
        addPath(prim.path, tokenOf(prim.name), hasSibling);
        for (const Prim& child : prim.children) {
            numberPaths(child, &child != &prim.children.back() || !prim.properties.empty());
        }
        for (const Property& property : prim.properties) {
            addPath(prim.path + '.' + property.name, -tokenOf(property.name),
                    &property != &prim.properties.back());
        }
        if (jumps_.size() > own + 1) {
            jumps_[own] = hasSibling ? static_cast<std::int32_t>(jumps_.size() - own) : -1;
        }
    }

    void addPath(const std::string& path, std::int32_t element, bool hasSibling) {
        paths_.emplace(path, jumps_.size());
        elements_.push_back(element);
        jumps_.push_back(hasSibling ? 0 : -2);
    }

    void addSpecs(const Prim& prim) {
        Fields fields = prim.fields;
        const auto listNames = [&](const char* field, const auto& items) {
            for (const auto& item : items) {
                fields.try_emplace(field, Value{Type::TokenVector})
                    .first->second.texts.push_back(item.name);
            }
        };
        listNames("primChildren", prim.children);
        listNames("properties", prim.properties);
        addSpec(prim.path.empty() ? SpecType::Layer : SpecType::Prim, fields);
        for (const Prim& child : prim.children) {
            addSpecs(child);
        }
        for (const Property& property : prim.properties) {
            addSpec(property.fields.contains("typeName") ? SpecType::Attribute
                                                         : SpecType::Relationship,
                    property.fields);
        }
    }

    void addSpec(SpecType type, const Fields& fields) {
        specTypes_.push_back(static_cast<std::int32_t>(type));
        specFields_.push_back(static_cast<std::int32_t>(fieldSets_.size()));
        for (const auto& [name, value] : fields) {
            fieldSets_.push_back(static_cast<std::int32_t>(fieldNames_.size()));
            fieldNames_.push_back(tokenOf(name));
            fieldValues_.push_back(store(value));
        }
        fieldSets_.push_back(-1);
    }

    /// Returns a value's word, which holds its type, and either itself or its place in the file.
    std::uint64_t store(const Value& value) {
        const std::uint64_t type = static_cast<std::uint64_t>(value.type) << 48U;
        if (value.type == Type::TimeSamples) {
            return type | storeSamples(value.samples);
        }
        if (const auto word = inlined(value)) {
            return inlinedBit | type | *word;
        }
        file_.append(-file_.size() & 7, '\0');
        const std::uint64_t place = file_.size();
        if (value.type == Type::TokenListOp || value.type == Type::PathListOp) {
            // Schemas are prepended to those of weaker layers, and paths are an explicit list.
            put<std::uint8_t>(value.type == Type::TokenListOp ? 32 : 3);
        }
        if (value.count || !value.texts.empty()) {
            put<std::uint64_t>(value.count.value_or(value.texts.size()));
        }
        for (const std::string& text : value.texts) {
            put(value.type == Type::PathListOp ? paths_.at(text) : tokenOf(text));
        }
        file_ += value.bytes;
        return (value.count && value.type != Type::DoubleVector ? arrayBit : 0) | type | place;
    }

    std::optional<std::uint32_t> inlined(const Value& value) {
        if (value.type == Type::String) {
            strings_.push_back(tokenOf(value.texts.front()));
            return strings_.size() - 1;
        }
        if (value.type == Type::Token || value.type == Type::Asset) {
            return tokenOf(value.texts.front());
        }
        if (value.count || !value.texts.empty() || value.bytes.size() > 4) {
            return std::nullopt;
        }
        std::uint32_t word = 0;
        std::memcpy(&word, value.bytes.constData(), value.bytes.size());
        return word;
    }

    /// The times and the values each follow a word that says how far on they are.
    std::uint64_t storeSamples(const std::vector<Value>& samples) {
        std::vector<double> times;
        std::vector<std::uint64_t> words;
        for (const Value& sample : samples) {
            words.push_back(store(sample));
            times.push_back(static_cast<double>(words.size()));
        }
        const std::uint64_t timesWord = store(array(Type::DoubleVector, times));
        const std::uint64_t place = file_.size();
        words.insert(words.begin(), {8, timesWord, 8, samples.size()});
        file_ += array(Type::Int, words).bytes;
        return place;
    }

    void putSection(const char* name, std::size_t count, const std::function<void()>& putRest) {
        const std::int64_t start = file_.size();
        put<std::uint64_t>(count);
        putRest();
        sections_.push_back({name, start, file_.size() - start});
    }

    void putTables() {
        // Every path has one spec, and they are in the same order.
        Integers numbers(jumps_.size());
        std::iota(numbers.begin(), numbers.end(), 0);
        putSection("TOKENS", tokens_.size(), [&] {
            put<std::uint64_t>(tokenBytes_.size());
            putCompressed(tokenBytes_);
        });
        putSection("STRINGS", strings_.size(), [&] { file_ += array(Type::Int, strings_).bytes; });
        putSection("FIELDS", fieldNames_.size(), [&] {
            putIntegers(fieldNames_);
            putCompressed(array(Type::Int, fieldValues_).bytes);
        });
        putSection("FIELDSETS", fieldSets_.size(), [&] { putIntegers(fieldSets_); });
        putSection("PATHS", numbers.size(), [&] {
            put<std::uint64_t>(numbers.size());
            putIntegers(numbers);
            putIntegers(elements_);
            putIntegers(jumps_);
        });
        putSection("SPECS", numbers.size(), [&] {
            putIntegers(numbers);
            putIntegers(specFields_);
            putIntegers(specTypes_);
        });
    }

    QByteArray file_{headerBytes, '\0'};
    std::vector<Section> sections_;
    std::map<std::string, std::int32_t> tokens_;
    QByteArray tokenBytes_;
    Integers strings_;
    std::map<std::string, std::int32_t> paths_;
    Integers elements_; ///< The last token of each path, which is negative for a property.
    Integers jumps_;
    Integers fieldNames_;
    std::vector<std::uint64_t> fieldValues_;
    Integers fieldSets_;
    Integers specFields_;
    Integers specTypes_;
};

} // namespace

QByteArray encodeCrate(const Prim& layer) {
    return CrateWriter().encode(layer);
}

} // namespace thalweg::usd
