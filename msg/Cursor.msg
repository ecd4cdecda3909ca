# The last batch that a stage has heard from a source.

string source
int64 seq
