// The files that Clang sees.
#pragma once

#include "hetcheck/Frontend/Compilation.h"
#include "hetcheck/Frontend/Inputs.h"

#include <llvm/Support/VirtualFileSystem.h>

namespace hetcheck {

/// Defines a command's build macros.
inline constexpr std::string_view buildMacrosFile = "/<hetcheck>/build.h";

/// Holds the embedded headers to begin with.
llvm::IntrusiveRefCntPtr<llvm::vfs::InMemoryFileSystem> makeMemoryFiles();

/// `memory` over the disk, which is decoded by readText, is translated from nvcc's dialect for CUDA
/// and HIP, is unwrapped for OpenCL C, has the command's made headers and lacks its hidden folders.
/// Each use of the disk is added to `inputs`, if given.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
makeFileSystem(const Compilation &command, llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> memory,
               Inputs *inputs);

} // namespace hetcheck
