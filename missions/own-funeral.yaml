title: No Flowers, Please
game: spy-or-die
pitch: For one spy. You were killed on Tuesday. The funeral is today, and whoever arranged it will be there.
difficulty: difficult

briefing: |
  Good morning. You are dead. Your car went off the coast road on Tuesday, and I am the only person who knows that you were not in it, so do keep this earpiece in.

  Three people knew your route: Sir Aldous Penn, who runs the Service; Margot Vane, who was your partner; and Felix Oake, who looked after the car. All three will be at your funeral at eleven, on the island of Saint Orrin.

  One of them thinks that you were buried with the key to the Registry, where the name of every agent we have is kept, and will try to collect it. Find out who. I have got you the best seat in the house. Lie still.

notes: |
  Two to three hours, for one player and a Director. You are also the voice in their ear.
  The truth: Penn did it. He is being retired and means to sell the Registry. Vane looks guilty because she is hunting the killer too. Oake looks guilty because he skipped the car's last service.
  The key is a false tooth, and still in the spy's head.
  A lone spy has no one to take a hit: remind the player of Savant, Ghost Protocol and Lone Wolf's Survival. When an attack uses an enemy's weakness, give it a d6 bonus die. If the spy dies, Vane picks up the earpiece; give her the same sheet.

spies:
  - name: Robin Sayer
    career: legend
    appearance: the suit they were buried in, and rather too much rouge
    talents: {leverage: 3, finesse: 4, composure: 3, subterfuge: 4}
    archetypes: [Ghost, Safecracker, The late lamented]
    gear:
      - {name: Presentation pistol, kind: ranged, die: 8}
      - {name: Brass coffin handle, kind: melee, die: 6}
      - {name: Undertaker's make-up kit, kind: gadget, die: 6, focus: subterfuge}

scenes:
  - title: The Deceased
    backdrop: harbour
    difficulty: easy
    read_aloud: |
      It is dark, and it is quilted. The hearse rolls off the ferry and stops, too soon. Somebody climbs into the back. One by one, the screws above your face begin to turn. "Just the teeth, he said," a voice mutters. "Bring the pliers." The lid comes off.
    objective: Keep your teeth, and find out who wants them. Also, somebody has just kicked the handbrake off.
    afterwards: |
      You put the undertakers in the coffin and borrow a hat and a veil. On the dashboard is a note: "Tooth to the stone angel, in the crypt, by noon." The service is starting. It would be rude to miss it.
    notes: |
      Two hired undertakers, in the back of a hearse, having the worst moment of their careers. Give the first attack a d6 bonus die.
      Somebody kicks the handbrake off during the fight. The road runs downhill to the harbour.
    checks:
      - goal: Stop the runaway hearse
        talent: composure
        skill: driving
        earns: 0
        success: |
          You go over the seat back in your funeral suit and stand on the brake. The hearse stops with its front wheels over the harbour. A fisherman takes off his cap.
        failure: |
          The hearse finds its own way to stop, using a stack of lobster pots. Everybody on the quay will remember the corpse who got out and apologised.
      - goal: Question an undertaker as a ghost
        talent: subterfuge
        skill: deception
        earns: 2
        success: |
          You sit up slowly and ask, in a hollow voice, who disturbs your rest. He tells you. He also tells you about a wedding ring, some years ago.
        failure: |
          You moan. He looks at you for a while, and points out that ghosts do not have pins and needles.
    enemies:
      - {name: Mr Sallow, hp: 2, persona: veteran, appearance: a top hat and a pair of pliers, weakness: has always been afraid that this would happen}
      - {name: Young Pruitt, persona: intern, weakness: faints}
    people:
      - name: Mr Sallow
        called: [undertaker]
        persona: A weary undertaker, a man who has buried everyone and is offended to see one come back.
        wants: One client who stays where they are put.
        greets: Forty years in the trade, and you are the first to say good morning.
        shrugs:
          - I don't as a rule get questions from that end of the vehicle.
          - I couldn't say. We deal with people after the interesting part.
        tells:
          - about: the tooth, pliers, false teeth
            says: Upper left, second from the back. He was very exact. He said that you wouldn't be needing it.
          - about: the funeral, service, chapel, mourners
            says: Eleven o'clock, at the chapel. You have the second-best handles. Somebody beat us down on the price.
        hides:
          - about: who hired them, client, sent, paid, name, voice
            says: He never gave a name. An educated voice, and he called you "the poor child". He booked us on the Monday. You died on the Tuesday.
            evades: We never discuss the family.
      - name: Young Pruitt
        called: [boy, apprentice]
        persona: intern
        wants: To go back to the bakery.
        greets: Oh God. Oh God. Sorry for your loss.
        shrugs:
          - I only do the carrying. Please lie down.
          - It's my first week. They said that you'd all be quiet.
        tells:
          - about: the chapel, getting in, ushers, guards, disguise
            says: There's two ushers on the door, and they aren't ours. They check everyone but the undertakers. Nobody likes to look at us.
        hides:
          - about: the collector, crypt, angel, who collects, deliver, meeting, afterwards, hired, sent
            says: We leave it in the crypt and we don't look round. Mr Sallow looked round once. He says that it had to bend to get through the door.
            evades: Mr Sallow says that I'm not to know about that.
    intel:
      - They were hired by telephone, by a man with a cough, and paid in old banknotes that smell of cloves.
      - They were to leave the tooth in the crypt, in the hand of the stone angel, before the noon bell.
    clues:
      - Pruitt's hat and black veil would fit you. Nobody looks at an undertaker.

  - title: A Few Words
    backdrop: chapel
    difficulty: medium
    read_aloud: |
      The chapel is half empty, which stings. Your photograph is the one from your canteen pass. In the front pew, Sir Aldous is sucking a lozenge, Felix Oake is crying much too hard, and Margot Vane is not crying at all. She has a gun in her hymn book. The vicar gets your name wrong.
    objective: Three suspects, one front pew. Get close without being recognised.
    afterwards: |
      Sir Aldous gives the last eulogy. You died, he says, as you lived: alone, at speed, with the radio playing. That is in no report. While they sing, you take the stairs to the crypt.
    notes: |
      Have the player tell you one true thing about their past with each suspect, then give three short eulogies that get it wrong.
      Penn is gracious, and mentions that the spy died "with the radio playing". That is in no report. Oake begs the coffin for forgiveness. Vane says only, "Soon."
      The ushers are Penn's, and fight only if a check alerts them.
    checks:
      - goal: Pass among your own mourners
        talent: subterfuge
        skill: deception
        earns: 0
        success: |
          You hand out the orders of service. Your own section head tips you fifty pence. From the end of the front pew you can smell cloves, and it is not the flowers.
        failure: |
          Your aunt stares through the veil and says that you have the same disappointing posture. Two ushers turn their heads.
      - goal: Go through the coats in the vestry
        talent: finesse
        skill: stealth
        earns: 3
        success: |
          Three coats, nine pockets, one verse of a hymn.
        failure: |
          The coat stand goes over like a felled tree. You leave with nothing but the vicar's bus pass.
      - goal: Keep a straight face through the eulogy
        talent: composure
        skill: discipline
        earns: 0
        success: |
          You are described as "a team player". You do not move a muscle, and so you see Vane's face. She is watching the other two, just as you are.
        failure: |
          At "never made a fuss" a noise escapes you. It passes for a sob, except with Vane, who knows that laugh.
    fight: false
    enemies:
      - {name: Usher, count: 2, persona: aristocrat, appearance: a carnation and a shoulder holster, weakness: will not raise his voice in church}
    people:
      - name: Margot Vane
        picture: redhead
        appearance: dry eyes, and a hymn book that is too heavy
        persona: A tired professional, a woman who grieves by making lists. Short sentences, and no warmth wasted.
        wants: Five minutes alone with whoever did it.
        greets: You're the undertaker. Undertake.
        shrugs:
          - I'm at a funeral. I intend to be at another shortly.
          - For an undertaker, you take a great interest in the living.
          - I don't know. Robin would have known, and been unbearable about it.
        tells:
          - about: the route, who knew, coast road, suspects, who did it
            says: Three of us knew the route. Me, Penn and Oake. I've been able to rule out one, most nights.
          - about: Robin, deceased, partner, friend, miss, loss, condolences
            says: Nine years. Late for everything. I half expected the coffin to be.
          - about: the crash, accident, report, brakes
            says: The report is one page. Car, bend, sea. Robin could take that bend asleep, and with me aboard often did.
          - about: Oake, Felix, mechanic
            says: Felix once held a funeral for a gearbox. He's guilty of something, but I doubt that it took planning.
          - about: Sir Aldous, Penn, chief
            says: He has been marvellous. He had the hymns chosen by Tuesday lunchtime.
        hides:
          - about: the gun, hymn book, soon, revenge, plan
            says: I had the wreck raised, at my own expense. There was a microphone behind the dashboard. Service issue, and signed out from the top floor.
            evades: It's a large-print edition. Move along.
      - name: Felix Oake
        picture: worker
        appearance: a borrowed black tie, already wet
        persona: A nervous mechanic, a kind man who is coming apart and apologises to furniture.
        wants: To be shouted at by somebody.
        greets: Sorry. Am I in the way? I'm generally in the way.
        shrugs:
          - I don't know. I only do the cars. Did.
          - Sorry. Could you ask me when I've stopped?
        tells:
          - about: the car, garage, Bristol
            says: A grey Bristol. I'd have known her by the sound of the door. Somebody had her out of the garage on Monday night, and put the seat back wrong.
          - about: Robin, deceased, friend, loss, condolences
            says: Always brought it back with a full tank. On fire, sometimes, but full.
          - about: the route, who knew, coast road
            says: I had it for the petrol. Miss Vane had it, and it went up to Sir Aldous to be initialled. He doesn't usually ask.
          - about: Vane, Margot
            says: She hasn't cried. She came and looked at my spanners for an hour, one at a time.
        hides:
          - about: the brakes, crash, guilt, crying, forgiveness, fault, last service, sorry, kill
            says: I skipped the last service. I was going to do the brakes on Monday, and Sir Aldous gave me the afternoon off. He'd never spoken to me before.
            evades: It's hay fever. It's the wreaths. Oh, God.
      - name: Sir Aldous Penn
        picture: handler
        appearance: a beautiful overcoat and a small, dry cough
        persona: aristocrat
        wants: For it all to go off nicely, and to be over by noon.
        greets: Ah, the undertaker. I trust that everything was found to be in order. Everything.
        shrugs:
          - I'm afraid that I only run the Service. Nobody tells me a thing.
          - What an enquiring mind, for your line of work.
        tells:
          - about: Robin, deceased, agent, loss, condolences
            says: The best that I ever trained. One tries not to have favourites. It makes things so much harder, later.
          - about: the crash, accident, how it happened, died
            says: Instantaneous, I'm glad to say. Halfway through the shipping forecast. One would like to go like that oneself.
          - about: the route, who knew, suspects, Oake, Vane, who did it
            says: I shouldn't dream of pointing a finger. But poor Oake does seem to be taking it very personally.
          - about: the cough, lozenges, cloves
            says: Forty years of damp safe houses. I have the lozenges made up specially. Do take one.
        hides:
          - about: his retirement, future, pension, money, Registry, plans
            says: They are putting me out at Christmas, with a clock. Forty years, and a clock. Well, I have made my own arrangements.
            evades: Today is not about me.
    intel:
      - Oake's coat holds a letter of confession. He forgot to change your brake fluid, and believes that he killed you.
      - Vane's holds a list of the same three suspects, with her own name crossed off and "probably not" beside it.
      - Penn's holds a notice of compulsory retirement and a tin of clove lozenges.
    clues:
      - Only someone who was listening in on the car could know that the radio was on.

  - title: The Stone Angel
    backdrop: chapel
    difficulty: medium
    read_aloud: |
      The crypt smells of salt and candle ends. Your own niche is ready, with the dates filled in; the carving has had time to gather dust. At the far end an angel holds out one hand. You are three steps from it when a pistol is cocked behind you. "That," says Margot Vane, "is a dead friend's walk. Take it off."
    objective: See who comes for the tooth, and try not to be shot by a friend.
    entrance: |
      Something fills the doorway and keeps on filling it. The Sexton has come to collect a tooth. He looks at the empty hand, then at you, then at the niche. "Dug to measure," he says sadly, and lifts his spade.
    afterwards: |
      In the Sexton's pocket is the bill for your niche. It was ordered three weeks before the crash, and the initials are A.P. Vane reads it twice. "The wake is at the hotel," she says. "You should make an appearance."
    notes: |
      Let the player talk Vane round with something that only the two of them know. Her first response to the good news is a punch.
      Then the collector arrives: bring in the Sexton. Vane holds the stairs, and if she was convinced, her covering fire is a d6 bonus die on one roll.
    checks:
      - goal: Convince Vane that you are you
        talent: composure
        skill: discipline
        earns: 2
        success: |
          You tell her what she really said on the roof in Trieste. The pistol comes down. Then she hits you, quite hard, and holds on to your sleeve for longer than she needs to.
        failure: |
          She says that anybody could know that. Then she stamps on your foot, listens to the word that you choose, and lowers the gun halfway.
      - goal: Find out what the angel is hiding
        talent: subterfuge
        skill: infiltration
        success: |
          The left wing is worn smooth. You press it, and the angel steps aside like a good waiter. Behind it is a passage, and somebody's dropped papers.
        failure: |
          You press, twist and pull. The angel's nose comes off in your hand, and rings on the flagstones like a dinner gong.
    enemies:
      - {name: The Sexton, hp: 5, talent_die: 8, skill_die: 8, weapon_die: 4, hidden: true, persona: A huge and gentle gravedigger who hates to see a good hole go to waste., appearance: seven feet of oilskin and a spade, weakness: the ceiling is six feet high}
    people:
      - name: Margot Vane
        picture: redhead
        appearance: a pistol, held perfectly still
        persona: A tired professional, a woman who grieves by making lists. Short sentences, and no warmth wasted.
        wants: One good reason not to use that niche.
        greets: Don't say hello in that voice. I bought a hat for you.
        shrugs:
          - I don't know. I've been busy mourning, you pig.
          - Ask me later, if either of us has one.
        tells:
          - about: the niche, carving, dates, dust, mason
            says: Run your finger along the date. That's three weeks of dust. You've been dead for four days.
          - about: the angel, statue, hand, passage, way out
            says: There are footprints going up to it and none coming back. Either it's a door or somebody was very good.
          - about: the tooth, key, Registry
            says: Every agent we have, behind one molar. I said at the time that it was a stupid place. You eat toffee.
          - about: the route, who knew, suspects, Penn, Oake, who did it
            says: Oake couldn't plan a picnic, and I would have made sure. That leaves a man whom I'd rather it didn't.
        hides:
          - about: Tuesday, that night, alibi, where she was, guilt, secret, follow
            says: I was meant to be in that car with you. Penn rang at six and found me some filing. I think that he was being kind, and I'll never forgive it.
            evades: We are doing my questions first.
      - name: The Sexton
        wants: To see that hole used.
        greets: You'll be the five foot nine.
        shrugs:
          - I only go down six feet. That's deeper than I go.
        tells:
          - about: the grave, niche, hole, spade
            says: Dry, level, and a view of the sea. There's people living who'd be glad of it.
        hides:
          - about: who sent him, hired, orders, buyer, bell, tooth, deliver
            says: I was to bring the tooth up the tower to the gentleman, and then dig one more. Small, he said. About the size of a mechanic.
            evades: What's told to me stays in the ground.
    intel:
      - The mason's bill for your niche is dated three weeks before the crash, and initialled A.P.
      - A buyer is coming by seaplane when the noon bell rings.
    clues:
      - The passage comes up in the pantry of the hotel where they are holding your wake.
    milestone: Learn who had you killed.

  - title: Light Refreshments
    backdrop: ballroom
    difficulty: difficult
    read_aloud: |
      They have put out egg sandwiches, which you hated. Forty intelligence officers are drinking sherry with their backs to the wall, so the middle of the room is free. Sir Aldous taps a glass and proposes a toast to absent friends. Behind him, a waiter is filling Felix Oake's glass from a different bottle.
    objective: Penn is tidying up loose ends. Oake is one.
    afterwards: |
      By the time the room has finished turning round, there is a clove lozenge on the carpet and no Sir Aldous. Across the square, the door of the bell tower swings shut. It is four minutes to noon.
    notes: |
      Penn means Oake to die here with a confession in his pocket, which closes the case. The player can save him quietly, or rise from the dead in front of the whole Service. Make the most of it if they do.
      Either way Penn slips out for the bell tower. The caterers cover his exit if a check alerts them.
    checks:
      - goal: Switch Oake's glass before the toast
        talent: finesse
        skill: stealth
        success: |
          You pass with a plate of sandwiches, and the glasses change places. Oake drinks, and lives. An aspidistra gets the other one, and does not.
        failure: |
          There is no time for neatness. You knock the glass out of his hand, and it starts eating the parquet. Everybody looks at the floor, and then at you.
      - goal: Make the room believe a dead spy
        talent: leverage
        skill: intensity
        earns: 2
        success: |
          You lift the veil and say that you would like to reply to the toast. Forty spies put down their sherry. You give them the date on the mason's bill, and they begin to look for Sir Aldous.
        failure: |
          You lift the veil. There is a silence, and then someone from Accounts says that it is in very poor taste and not even a good likeness.
    fight: false
    enemies:
      - {name: Caterer, count: 3, persona: manager, weakness: each is carrying a full tray and is too well trained to drop it}
    people:
      - name: Felix Oake
        picture: worker
        appearance: a full glass, and nobody to stand with
        persona: A nervous mechanic, a kind man who is coming apart and apologises to furniture.
        wants: To get through the toast, and then give himself up.
        greets: Have we met? You've got the look of someone that I let down.
        shrugs:
          - I don't know. People keep being nice to me, and I can't think.
        tells:
          - about: the glass, sherry, bottle, toast, poison
            says: Sir Aldous sent it over specially. He says that it will help me to sleep. It smells of almonds, which is festive.
          - about: the letter, confession, pocket, brakes
            says: I've written it all down. Sir Aldous helped with the wording. He thought that it should end with "goodbye".
        hides:
          - about: the stick, sword, cane, workshop, weapon, built, Penn, weakness
            says: I made him that stick. There's two feet of steel in it. He had me sharpen it on Wednesday, and asked how many steps there are in the bell tower.
            evades: Workshop jobs are confidential. I signed a form about the form.
      - name: Miss Tench
        called: [secretary]
        picture: cipher-clerk
        appearance: Sir Aldous's secretary, on her third sherry
        persona: An elderly secretary, a woman who has typed every secret in the country and corrected its spelling.
        wants: Another sherry, and to be asked for once.
        greets: I know who you are, dear. I typed your obituary. Stand where the light is worse.
        shrugs:
          - That didn't come through me, so I doubt that it happened.
          - I have signed the Act, dear. I typed the Act.
        tells:
          - about: Sir Aldous, Penn, boss, diary, plans
            says: His diary is empty from noon today. Not cancelled. He simply didn't order any more pages.
          - about: the caterers, waiters, staff, sandwiches
            says: Not our usual firm. Our usual firm can cut a sandwich, and doesn't clank.
          - about: the obituary, Robin, death, crash
            says: He dictated it on the Friday before. I thought that it was a precaution. We do them for the Royals.
        hides:
          - about: the buyer, seaplane, foreign, calls, telegram, selling, money, bell, signal, escape
            says: The pilot has never seen him, and goes only by the bell. He had me look up the tides, and whether one can get marmalade in Paraguay.
            evades: Thirty years, dear. It would take more than sherry. Not a great deal more.
    intel:
      - Penn has no tooth to sell, so he will sell the buyer what he remembers. That is about sixty names.
      - The seaplane will land only if the bell rings twelve. Eleven or thirteen means run.
    clues:
      - Oake, sobbing with relief, says that he built Penn's sword-stick. The catch jams if it is knocked from the left.

  - title: For Whom
    backdrop: rooftop
    difficulty: difficult
    read_aloud: |
      A hundred and twelve steps. At the top, the bell is already swinging, and out over the water a seaplane is turning in. Sir Aldous leans on his stick among the ropes and gears. "I gave you a lovely send-off," he says, and draws two feet of steel out of it. "It seems a pity to waste the sandwiches."
    objective: Stop Penn before the seaplane lands.
    afterwards: |
      Penn goes over the rail with the bell rope round his ankle. The bell, which had finished, strikes once more.
    notes: |
      The bell strikes three times a round, so twelve comes at the end of round four. The spy can try a check in place of an attack, to stop it short or to ring a thirteenth.
      Penn offers half the money in round two, and means it. If he is beaten, he ends up hanging from the bell rope over the drop: ask the player what they do.
    checks:
      - goal: Spoil the count of the bell
        talent: finesse
        skill: agility
        earns: 0
        success: |
          You swing out over the drop and get your coffin handle between clapper and bronze. The eleventh stroke is a dull clank. Out at sea, an engine changes its mind.
        failure: |
          The bell comes back sooner than you expected. It counts you as a stroke.
    enemies:
      - {name: Sir Aldous Penn, hp: 8, talent_die: 10, skill_die: 10, weapon_die: 8, armor_die: 8, adrenaline: 2, persona: aristocrat, appearance: a black armband and a sword-stick, weakness: the sword-stick jams if it is knocked from the left}
    people:
      - name: Sir Aldous Penn
        wants: Two more minutes, and a calm sea.
        greets: You look well. It is most inconsiderate.
        shrugs:
          - You always did ask the second most important question.
          - I taught you to keep a man talking. Do give me some credit.
        tells:
          - about: his reasons, why did you, why do it, why me, motive, betray, kill, traitor
            says: Forty years, and they offered me a clock. You were the only one who would have noticed, so I paid you the compliment.
          - about: the names, agents, Registry, sixty, buyer
            says: Sixty or so. I have left out the ones with children, where I could remember.
          - about: a deal, half, money, offer, share
            says: Half, and a seat by the window. You are already dead, my dear. It is the ideal time to travel.
        hides:
          - about: regret, sorry, conscience, the radio, listening, eulogy, feel
            says: I listened to the whole drive. When it went over, I switched off and sat in the dark until the cleaners came. I am glad that I missed.
            evades: Don't let's be sentimental. There is a drop.
    intel:
      - In his breast pocket is the eulogy that he did not give. It is honest, and he was proud of you.
    milestone: Send the buyer home with nothing.

epilogue: |
  The seaplane tips a wing and heads back out to sea. Down in the churchyard there is a grave dug and paid for, and Vane is looking at it thoughtfully.

  I can have you alive again by Monday; it is only two forms. But nobody is looking for you, nobody can send for you, and the ferry leaves at one. Take your time. I am told that you are at peace.
