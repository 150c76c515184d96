#pragma once

#include "gpu/gl_context.h"

#include <GL/glcorearb.h>

namespace thalweg {

/// The OpenGL functions that computing needs. Windows exports none of them, so a current context is
/// asked for each.
struct GlFunctions {
    GlContext& context;

    template <typename Pointer>
    Pointer load(const char* name) const {
        return reinterpret_cast<Pointer>(context.functionNamed(name));
    }

    PFNGLBINDBUFFERPROC bindBuffer = load<PFNGLBINDBUFFERPROC>("glBindBuffer");
    PFNGLBINDBUFFERBASEPROC bindBufferBase = load<PFNGLBINDBUFFERBASEPROC>("glBindBufferBase");
    PFNGLBUFFERDATAPROC bufferData = load<PFNGLBUFFERDATAPROC>("glBufferData");
    PFNGLBUFFERSUBDATAPROC bufferSubData = load<PFNGLBUFFERSUBDATAPROC>("glBufferSubData");
    PFNGLCLEARBUFFERDATAPROC clearBufferData = load<PFNGLCLEARBUFFERDATAPROC>("glClearBufferData");
    PFNGLCOPYBUFFERSUBDATAPROC copyBufferSubData =
        load<PFNGLCOPYBUFFERSUBDATAPROC>("glCopyBufferSubData");
    PFNGLCREATESHADERPROGRAMVPROC createShaderProgramv =
        load<PFNGLCREATESHADERPROGRAMVPROC>("glCreateShaderProgramv");
    PFNGLDELETEBUFFERSPROC deleteBuffers = load<PFNGLDELETEBUFFERSPROC>("glDeleteBuffers");
    PFNGLDISPATCHCOMPUTEPROC dispatchCompute = load<PFNGLDISPATCHCOMPUTEPROC>("glDispatchCompute");
    PFNGLFINISHPROC finish = load<PFNGLFINISHPROC>("glFinish");
    PFNGLGENBUFFERSPROC genBuffers = load<PFNGLGENBUFFERSPROC>("glGenBuffers");
    PFNGLGETBUFFERSUBDATAPROC getBufferSubData =
        load<PFNGLGETBUFFERSUBDATAPROC>("glGetBufferSubData");
    PFNGLGETERRORPROC getError = load<PFNGLGETERRORPROC>("glGetError");
    PFNGLGETINTEGER64VPROC getInteger64v = load<PFNGLGETINTEGER64VPROC>("glGetInteger64v");
    PFNGLGETPROGRAMINFOLOGPROC getProgramInfoLog =
        load<PFNGLGETPROGRAMINFOLOGPROC>("glGetProgramInfoLog");
    PFNGLGETPROGRAMIVPROC getProgramiv = load<PFNGLGETPROGRAMIVPROC>("glGetProgramiv");
    PFNGLGETSTRINGPROC getString = load<PFNGLGETSTRINGPROC>("glGetString");
    PFNGLMEMORYBARRIERPROC memoryBarrier = load<PFNGLMEMORYBARRIERPROC>("glMemoryBarrier");
    PFNGLUNIFORM1IPROC uniform1i = load<PFNGLUNIFORM1IPROC>("glUniform1i");
    PFNGLUSEPROGRAMPROC useProgram = load<PFNGLUSEPROGRAMPROC>("glUseProgram");
};

} // namespace thalweg
