#include "base/error.h"
#include "fuzz/targets.h"
#include "mesh_files/mesh_file.h"
#include "support/files.h"

namespace thalweg {

void fuzzMesh(Bytes bytes) {
    static const Scratch scratch;
    for (const char* name : {"read.obj", "read.ply", "read.stl", "read.gltf", "read.glb"}) {
        try {
            for (const PlacedMesh& mesh :
                 readMeshScene(scratch.write(name, {bytes.begin(), bytes.end()}), {})) {
                require(isFinite(mesh.bounds().plan.size()),
                        "A mesh has a point that is no number.");
            }
        } catch (const Error& refusal) {
            require(*refusal.what() != '\0', "A refusal has no message.");
        }
    }
}

} // namespace thalweg
