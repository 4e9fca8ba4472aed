//! Counting judged boards, and reading the counts.
