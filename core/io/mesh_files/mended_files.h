#pragma once

#include <assimp/DefaultIOSystem.h>

#include <map>
#include <string>

namespace thalweg {

/// Gives Assimp its files without the harmless things that it misreads: a byte order mark, and an
/// OBJ's numbers that start with their point.
class MendedFiles : public Assimp::DefaultIOSystem {
public:
    Assimp::IOStream* Open(const char* name, const char* mode) override;

private:
    /// Assimp opens a file several times.
    std::map<std::string, std::string> texts_;
};

} // namespace thalweg
