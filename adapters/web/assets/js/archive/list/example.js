/** Three old games, for a visitor who has no file at hand. */

export const EXAMPLE = `[Event "At the opera"]
[Site "Paris"]
[Date "1858.??.??"]
[White "Morphy, Paul"]
[Black "Duke of Brunswick and Count Isouard"]
[Result "1-0"]

1. e4 e5 2. Nf3 d6 3. d4 Bg4?! 4. dxe5 Bxf3 (4... dxe5 5. Qxd8+ Kxd8 6. Nxe5 {wins a pawn.})
5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 {Both b7 and f7 are attacked. [%cal Gb3b7,Gc4f7]} Qe7 8. Nc3
(8. Qxb7 Qb4+ {and the queens come off.}) 8... c6 9. Bg5 b5? 10. Nxb5! cxb5 11. Bxb5+ Nbd7
12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6 15. Bxd7+ Nxd7 {Try "Find a mate" here.} 16. Qb8+!! Nxb8
17. Rd8# 1-0

[Event "Casual game"]
[Site "Vienna"]
[Date "1910.??.??"]
[White "Réti, Richard"]
[Black "Tartakower, Savielly"]
[Result "1-0"]

1. e4 c6 2. d4 d5 3. Nc3 dxe4 4. Nxe4 Nf6 5. Qd3 e5 6. dxe5 Qa5+ 7. Bd2 Qxe5 8. O-O-O Nxe4??
9. Qd8+!! Kxd8 10. Bg5+ Kc7 (10... Ke8 11. Rd8#) 11. Bd8# 1-0

[Event "Casual game"]
[Site "London"]
[Date "1912.??.??"]
[White "Lasker, Edward"]
[Black "Thomas, George"]
[Result "1-0"]

1. d4 e6 2. Nf3 f5 3. Nc3 Nf6 4. Bg5 Be7 5. Bxf6 Bxf6 6. e4 fxe4 7. Nxe4 b6 8. Ne5 O-O 9. Bd3 Bb7
10. Qh5 Qe7?? 11. Qxh7+!! {The king is driven across the whole board.} Kxh7 12. Nxf6+ Kh6
(12... Kh8 13. Ng6#) 13. Neg4+ Kg5 14. h4+ Kf4 15. g3+ Kf3 16. Be2+ Kg2 17. Rh2+ Kg1 18. Kd2# 1-0
`;
