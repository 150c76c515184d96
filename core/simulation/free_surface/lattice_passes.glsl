
// One of these passes is compiled at a time. A work group's y index is its layer.
layout(local_size_x = GROUP_CELLS) in;

#ifdef BLOCKS
void main() {
    int inLayer = int(gl_GlobalInvocationID.x);
    int layer = int(gl_GlobalInvocationID.y);
    if (inLayer >= rates.layer / 4) {
        return;
    }
    int first = 2 * (layer * rates.layer + inLayer / (rates.row / 2) * rates.row + inLayer % (rates.row / 2));
    vec4 sum = vec4(0.0);
    for (int corner = 0; corner < 8; ++corner) {
        int cell = first + corner % 2 + corner / 2 % 2 * rates.row + corner / 4 * rates.layer;
        sum += fieldAt(fillField, cell) * vec4(fieldAt(velocityField, cell), fieldAt(velocityField + 1, cell),
                                               fieldAt(velocityField + 2, cell), 1.0);
    }
    blocks[layer * (rates.layer / 4) + inLayer] = sum;
}
#else
void main() {
    if (gl_GlobalInvocationID.x >= rates.layer) {
        return;
    }
    int cell = (int(gl_GlobalInvocationID.y) + 2) * rates.layer + int(gl_GlobalInvocationID.x);
#ifdef FLOW
    flow(cell, stamp % 2 == 1);
#else
    if (wakings[cell / chunkCells] == stamp) {
        changeKinds(cell);
    }
#endif
}
#endif
