// The name under which a preamble's directives are compiled. Clang's driver
// wants the file to exist; its text is replaced.
