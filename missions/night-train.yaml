title: Night Train to Varnholt
game: spy-or-die
pitch: A defector, nine carriages and ninety minutes to the border. Somebody aboard has orders that she must not arrive.
difficulty: intense

briefing: |
  Ilse Marek kept the accounts of the Ninth Directorate for thirty-one years. She has never written down a figure that she could remember instead, and she remembers all of them: every bribe, every safe house, every one of our people who is really one of theirs.

  Tonight she is on the sleeper to Varnholt, in compartment 14, under guard and on her way to a retirement from which nobody writes. For four hundred metres, on the Kessel viaduct, that train is in our country. It does not stop there.

  Board it, find her, and stop it there. The phrase is "Is this the quiet carriage?" She will answer, "It will be."

notes: |
  About three hours, for a team of three or four.
  The truth: the woman in compartment 14 is the assassin, Sabine Roke. The real Marek slipped her guards an hour ago and is serving in the dining car, where she has already found two errors in the till.
  Announce the time as each scene opens: 90, 70, 45, 20 and 5 minutes to the viaduct. A failed check never stops the story; it costs Heat and makes the way on uglier.
  When an attack uses an enemy's weakness, give it a d6 bonus die. A dead spy's player takes over the sleeping-car attendant, who has been one of ours for years.

spies:
  - name: Nadia Frost
    career: experienced
    appearance: a grey travelling suit and a crossword done in ink
    talents: {leverage: 2, finesse: 5, composure: 3, subterfuge: 2}
    archetypes: [Sharpshooter, Insomniac]
    gear:
      - {name: Silenced pistol, kind: ranged, die: 8}
  - name: Tomas Brandt
    career: experienced
    appearance: a former wrestler who has to go down corridors sideways
    talents: {leverage: 5, finesse: 2, composure: 4, subterfuge: 1}
    archetypes: [Bruiser, Railwayman's son]
    gear:
      - {name: Coupling wrench, kind: melee, die: 8}
  - name: Juno Adeyemi
    career: experienced
    appearance: first-class luggage and four passports, all of them flattering
    talents: {leverage: 1, finesse: 4, composure: 2, subterfuge: 5}
    archetypes: [Con artist, Linguist]
    gear:
      - {name: Lipstick dart, kind: ranged, die: 6}
      - {name: Forger's compact, kind: gadget, die: 6, focus: subterfuge}
  - name: Father Wick
    career: experienced
    appearance: a mild, dusty priest of no known church
    talents: {leverage: 3, finesse: 2, composure: 5, subterfuge: 2}
    archetypes: [Driver, Confessor]
    gear:
      - {name: Lead-lined breviary, kind: melee, die: 6, focus: composure}

scenes:
  - title: The Mail Van
    backdrop: carriage
    difficulty: easy
    read_aloud: |
      You drop from the signal gantry, through the snow and through the skylight, into a mail van that was supposed to be empty. The Directorate's guards look up from a game of cards. One of them has a very good hand, and you see him decide to be angry about that too.
    objective: Deal with the guards before anyone misses them.
    afterwards: |
      You post the guards into their own mailbags, second class. Marek's file lies open on the table: left-handed, teetotal. The only way forward is through the dining car. Seventy minutes.
    notes: |
      A first fight, among swinging mailbags and a sliding door with a ravine behind it. Show the table how Adrenaline lifts a roll.
      Afterwards the van's telephone rings. It is the Colonel, wanting the half-hourly report.
    checks:
      - goal: Answer the telephone as a bored guard
        talent: subterfuge
        skill: deception
        success: |
          You say that there is nothing to report, and yawn. The Colonel says that it is the first sensible report he has had, and goes on talking.
        failure: |
          You say that all is well, thank you. There is a pause. Nobody in the Directorate has ever said thank you.
      - goal: Force the Directorate's strongbox
        talent: leverage
        skill: brute_force
        earns: 2
        success: |
          The lock is excellent. The hinges went to the lowest bidder.
        failure: |
          The box stays shut, and a small bell inside it begins to ring. You sit on it until it stops.
    enemies:
      - {name: Guard, per_spy: true, hp: 2, persona: veteran, weakness: will not risk a shot near the stove}
      - {name: Corporal Dace, hp: 2, persona: sergeant, weakness: is still holding his cards}
    people:
      - name: Pavel the Sorter
        called: [postman, clerk]
        picture: clerk
        appearance: sleeve garters, and still sorting
        persona: A tired postal sorter, a man who has been shot at before and regards it as weather.
        wants: To finish the Varnholt bag before the border.
        greets: If you came through the roof, you're a parcel. Stand with the parcels.
        shrugs:
          - I read the outsides. The insides are another department.
          - Not known at this address.
        tells:
          - about: the way forward, train, carriages, compartment 14, Marek, prisoner
            says: Dining car, then the sleepers, then the Colonel, then the engine. Fourteen is in the second sleeper. Nobody has taken it any supper.
          - about: the telephone, report, Colonel, Orlov
            says: He rings every half hour. They say "Nothing to report, Colonel", and he hangs up. One of them said "Good evening" once, and was transferred.
          - about: the strongbox, safe, box
            says: Directorate property. The lock is excellent. The hinges went to the lowest bidder.
        hides:
          - about: the coffin, crate, freight, cargo, long box, strange
            says: There's a coffin booked through to Varnholt, empty, in the name of Marek. And five more, with the names left blank. They were loaded before you decided to come.
            evades: That is between the sender and the addressee.
      - name: Corporal Dace
        wants: To play that hand. It was four queens.
        greets: Dace, corporal. You owe me a pot of ninety crowns.
        shrugs:
          - I guard the post. Work out for yourself how much they tell me.
        tells:
          - about: the escort, guards, platoon, how many
            says: Alpine troops, up front. They brought ropes. I asked what for, on a train, and now I'm in the mail van.
        hides:
          - about: his orders, compartment 14, Marek, prisoner, Colonel
            says: We were told that there would be a scream at about ten, and not to hear it. It's gone half past. The Colonel keeps looking at his watch.
            evades: I have orders about my orders.
    intel:
      - Colonel Orlov commands the escort from the front carriage. He has a platoon, and does not trust any of them with the reason.
      - The strongbox holds Marek's death certificate, dated tomorrow, and her file. Left-handed, teetotal, allergic to lilies.
    clues:
      - The guards were told to stay away from compartment 14, "whatever you hear".

  - title: The Dining Car
    backdrop: carriage
    difficulty: hard
    read_aloud: |
      White linen, pink lamps, and the only way forward. Two men in identical raincoats are working down the tables, checking papers. There is one table free. An elderly waitress puts a menu in your hands and says, without looking at you, that the soup is overpriced by eleven per cent.
    objective: Get through dinner with your cover in one piece.
    afterwards: |
      The waitress writes your bill with her left hand and watches you go. Beyond the door the sleeping cars begin. Forty-five minutes.
    notes: |
      Play out dinner. The inspectors ask each spy who they are and how they know the others; let the stories collide.
      The waitress is Marek. She writes with her left hand and adds up bills at a glance. She stays hidden unless someone tries the phrase on her, and if they do, let them enjoy it: they walk into the next scene knowing that it is a trap.
      The inspectors fight only if a check alerts them.
    checks:
      - goal: Get your papers past the inspectors
        talent: subterfuge
        skill: deception
        success: |
          One inspector reads, and the other watches you be read. The stamp comes down. They move on, grumbling about their evening.
        failure: |
          He asks for your date of birth, and you glance at the passport. He writes something down.
      - goal: Lift the conductor's pass key
        talent: finesse
        skill: stealth
        success: |
          The train takes a curve, you take his elbow, and he thanks you for it. His notebook comes with the key.
        failure: |
          The key is on a chain. You both look at the chain.
      - goal: Match the drunk major glass for glass
        talent: composure
        skill: toughness
        earns: 3
        success: |
          At the ninth glass he calls you his only friend and tells you everything that he has noticed. At the tenth he goes under the table, at attention.
        failure: |
          You wake a few minutes later with a napkin on your head. The major is telling the carriage what you said in your sleep.
    fight: false
    enemies:
      - {name: Inspector, count: 2, hp: 2, persona: manager, appearance: a raincoat that has never been rained on, weakness: each is secretly reporting on the other}
    people:
      - name: The Waitress
        picture: maid
        appearance: elderly, with a pencil behind her left ear
        persona: An elderly woman, exact and unhurried, who gives every figure to one decimal place and is never wrong.
        wants: For the till to balance. It is out by four crowns twenty.
        greets: Good evening. There are four things on the menu, and three of them are the same thing.
        shrugs:
          - I have no figures on that.
          - I have been here for sixty-eight minutes. It hasn't come up.
          - That is not on the menu.
        tells:
          - about: the menu, soup, food, price, wine, bill
            says: Have the eggs. They are the only thing aboard that is what it claims to be. I can't speak for the wine, as I never touch it.
          - about: the inspectors, raincoats, papers
            says: Ninety seconds a table. They will reach you in seven and a half minutes. The shorter one claims for two dinners.
          - about: compartment 14, Marek, prisoner, passenger
            says: Fourteen has ordered a large brandy. I thought that surprising, from what I know of the lady.
        hides:
          - about: her last job, real name, who she is, are you Marek, Ilse, accountant, new here
            says: Thirty-one years in the accounts of the Ninth Directorate, and sixty-eight minutes in catering. I prefer catering. The thefts are smaller.
            evades: I have always been a waitress. Ask anyone who has known me for an hour.
          - about: the quiet carriage, phrase
            says: I left fourteen an hour ago, and whoever is in it now came to kill me. Order the eggs, and go armed.
            evades: It will be. Don't look up. Keep reading the menu, and convince me that you are worth the risk.
      - name: The Conductor
        picture: porter
        appearance: a silver watch, and a pass key on a chain
        persona: A weary conductor, a man who has served three regimes on the same timetable.
        wants: To arrive on time, with roughly the number that he set out with.
        greets: Tickets, please. Or whatever you have instead.
        shrugs:
          - That is not a railway matter.
          - Passengers do all sorts of things. I punch them and move on. The tickets.
        tells:
          - about: the bag, luggage, handbag
            says: The lady in fourteen boarded with one brown handbag, and wouldn't be parted from it. I have just seen it hanging in the kitchen. I expect that there are two.
          - about: the viaduct, border, timetable, stops, Kessel
            says: Kessel viaduct at eleven fifty-two, for nineteen seconds. Passengers are asked not to look out of the windows, in case they like it.
          - about: the pass key, doors, compartment 14
            says: It opens every door on the train, and it has not left this chain in twenty years. I check it often. Left pocket.
        hides:
          - about: the brakes, emergency cord, stopping the train, driver, engine
            says: The Colonel's men cut the cord at the last halt. There is a spindle in the cab, under the handle, that takes two strong turns. I never told you, and I'd like it oiled afterwards.
            evades: The penalty for improper use is fifty crowns. The penalty for asking is not printed.
      - name: Major Brusk
        called: [drunk]
        picture: officer
        appearance: eleven medals and the second bottle
        persona: A drunk major, a lonely man who notices everything and is believed by nobody.
        wants: Somebody to drink with who isn't writing it down.
        greets: Sit! You have an honest face. Whose is it?
        shrugs:
          - I knew that at the start of this bottle.
          - Classified. Or forgotten. In the army it's the same drawer.
        tells:
          - about: Colonel Orlov, escort, army
            says: We were cadets together. He did the mess accounts. We starved, and he bought a horse.
          - about: the inspectors, raincoats, papers
            says: Tell either one that the other has been asking about him. Then finish your soup in peace.
        hides:
          - about: the woman, lilies, last halt, who boarded, get on, got on, strange, passengers, compartment 14
            says: The one with the lilies. I saw her in Lenz, the night that the minister died. The lights failed there too. She hunts by ear, so take something loud.
            evades: I saw no woman. I have been not seeing her since the last halt. Why do you think I'm drinking?
    intel:
      - The emergency brakes have been cut. The train can be stopped only from the engine.
      - The major saw a woman board at the last halt, with no luggage but a bunch of lilies.
      - The kitchen took on a new waitress an hour ago. Nobody remembers the train stopping for her.
    clues:
      - Your bill is correct to the penny, in three currencies. Under the total it says, "It will be."

  - title: Compartment 14
    backdrop: carriage
    difficulty: hard
    read_aloud: |
      The guard outside is asleep, in the sense that his eyes are shut. Inside, a grey-haired woman sits by the window with a brandy in her right hand and lilies on the seat. You ask if this is the quiet carriage. She smiles. "Yes," she says. The train enters a tunnel, and the lights go out.
    objective: That was not the answer. Survive the tunnel.
    entrance: |
      Both connecting doors open at once. The porters have not come about the luggage.
    afterwards: |
      The lights come back. The waitress is in the doorway with a trolley. "It will be," she says. "Ilse Marek. Have you quite finished? The corridors are sealed, so I suggest the roof." Twenty minutes.
    notes: |
      Roke came to kill Marek, found her gone, and stayed to meet whoever came next. If the spies saw through her in advance, give each a d6 bonus die on their first attack.
      It is pitch dark for the first round. Her two porters come through the connecting doors; bring them in when she falls, or sooner if it is going too well.
      Afterwards, the waitress arrives with a trolley and asks whether they have quite finished.
    checks:
      - goal: Get the truth out of whoever is still awake
        talent: leverage
        skill: intensity
        success: |
          You open the window and mention the ravine. The truth comes out in good order.
        failure: |
          You get a name, a rank and a bitten thumb.
      - goal: Crack the cipher on her radio
        talent: subterfuge
        skill: hacking
        earns: 2
        success: |
          The key is the train's timetable. It is the first use that anyone has found for it.
        failure: |
          You press the wrong switch, and for six seconds the whole Directorate listens to you thinking.
    enemies:
      - {name: Sabine Roke, hp: 12, talent_die: 12, skill_die: 12, weapon_die: 12, armor_die: 10, adrenaline: 6, persona: granny, appearance: a grey wig and a knitting needle with no knitting, weakness: "fights by ear, so any loud noise blinds her"}
      - {name: Porter, count: 2, hp: 2, hidden: true, persona: bro, weakness: too wide to turn round in the corridor}
    people:
      - name: Sabine Roke
        wants: To finish, and to be home for the cat.
        greets: Do go on talking, dear. It's such a help.
        shrugs:
          - A little louder, and a little to the left.
          - I never ask. It's why I am asked back.
        tells:
          - about: Marek, real one, where is she, accountant
            says: Gone when I came. She had made the bed, and left a note disputing the charge for it.
          - about: the lilies, flowers
            says: I always bring them. It saves the family a trip.
        hides:
          - about: who hired her, orders, sent, paid, client, traitor
            says: One of yours, dear. He paid in your money, and asked for a receipt. He'll be meeting the train, to be sure.
            evades: A lady doesn't say who is paying.
    intel:
      - Orlov knows. He has sealed the corridors, and means to cross the viaduct at full speed.
      - Roke's orders came from our side of the border. Somebody at home is in Marek's ledger.
    clues:
      - The lavatory window in carriage three opens. There is a ladder beside it.
    milestone: Find the real Ilse Marek.

  - title: The Roof
    backdrop: train-roof
    difficulty: intense
    read_aloud: |
      The wind takes your breath and then your hat. Five icy roofs lie between you and the engine. Marek, sixty-four, climbs up behind you with her handbag over her arm and remarks that at this speed you will reach the next tunnel in one hundred and ten seconds. Ahead, hatches are opening.
    objective: Get Marek to the engine.
    afterwards: |
      You slide down the coal into the heat of the cab. Marek checks her handbag, and then her watch. Five minutes.
    notes: |
      The tunnel comes at the end of the first round, and Marek calls it to the second. Anyone with a plan for it may use it as their weapon, at a d8 bonus die.
      A spy who fails the jump hangs from the side of a carriage, looking in at a family having supper, until somebody helps.
    checks:
      - goal: Jump the gap with Marek on your back
        talent: finesse
        skill: agility
        success: |
          You land on both feet. She says that you had four centimetres in hand, and stays where she is, since it is warmer.
        failure: |
          You land on the side of the carriage. A family at supper looks out at you both, and the father draws the blind.
      - goal: Lie flat and still through the tunnel
        talent: composure
        skill: discipline
        earns: 0
        success: |
          A mile of brick goes by, an inch above your ear. Marek uses the time to rest her eyes.
        failure: |
          You lift your head to see whether it is over. The tunnel takes your collar, and your lamp goes bouncing past every window on the train.
    enemies:
      - {name: Alpine Trooper, count: 2, per_spy: true, hp: 3, persona: sergeant, appearance: white smocks and goggles, weakness: they are roped together and facing away from the tunnel}
    people:
      - name: Ilse Marek
        called: [waitress]
        picture: maid
        appearance: an apron, a handbag and no sign of feeling the cold
        persona: An elderly woman, exact and unhurried, who gives every figure to one decimal place and is never wrong.
        wants: A small flat, and a column that adds up.
        greets: You are using breath at about twice the rate that I should advise.
        shrugs:
          - I have no figures on that.
          - I could estimate, but I was not brought up to.
        tells:
          - about: the tunnel, clearance, duck, time
            says: The clearance is forty-one centimetres. Lying down, I am twenty-six. I should breathe out, if I were you.
          - about: the troopers, soldiers, ropes, hatches
            says: One rope between all of them, and all facing us. I signed for that rope. It is much stronger than they would wish.
          - about: Orlov, Colonel, weakness
            says: He rounds up. Correct him in front of his men, and he will forget everything else, including his guard.
        hides:
          - about: the traitor, mole, ledger, names, our side, who sent Roke, head office
            says: Four thousand a month, to someone at your head office. I never had the name, only the expenses. He claims for driving gloves. Notice who brings the car.
            evades: That is my fare. I pay on arrival.
    intel:
      - Marek has done the sum. The brake must go on as the engine passes the red signal, and not a second later.
    clues:
      - She knows what Orlov has stolen from his own men's pension fund, to the penny, and would be glad to say it aloud.

  - title: Four Hundred Metres
    backdrop: train-roof
    difficulty: impossible
    read_aloud: |
      The cab is all firelight and noise. The driver is dead, the regulator is wide open, and Colonel Orlov has just thrown the brake handle out of the window. Beyond his shoulder, small and getting larger, is a red signal. "Mrs Marek," he says. "I believe that you have something of mine in your head."
    objective: Get past Orlov, and stop the train.
    afterwards: |
      The red signal goes by. All of you throw your weight on the spindle, and the train screams for a quarter of a mile.
    notes: |
      The signal passes at the end of round four. Stopping the train takes both checks, and a spy can try one in place of an attack.
      If they miss the signal, they can still uncouple the carriage behind and let it roll back onto the viaduct, or jump for the river.
      If Marek reads out the pension figures, the stokers down shovels: remove them.
    checks:
      - goal: Turn the bare brake spindle
        talent: leverage
        skill: brute_force
        earns: 0
        success: |
          It takes the skin off both hands, and then it turns. Sparks climb past the windows.
        failure: |
          The spindle does not notice you.
      - goal: Hold her on the rails as the wheels lock
        talent: composure
        skill: driving
        earns: 0
        success: |
          You feed her sand and ease her, and nine carriages decide to stay behind you.
        failure: |
          Somewhere behind you the mail van leaves the story, and lights up the ravine.
    enemies:
      - {name: Colonel Orlov, hp: 16, talent_die: 20, skill_die: 12, weapon_die: 12, armor_die: 12, adrenaline: 8, persona: villain, appearance: a fur collar and a sabre that is not ceremonial, weakness: cannot bear to be corrected on a figure}
      - {name: Stoker, count: 2, hp: 2, persona: veteran, weakness: their pensions}
    people:
      - name: Colonel Orlov
        wants: Nineteen seconds of nobody doing anything.
        greets: You have come a long way along the outside of my train.
        shrugs:
          - I shall answer that in Varnholt, where you will be in no position to listen.
        tells:
          - about: the brake, handle, stopping, signal
            says: The handle is in a field, two kilometres back. You are welcome to go and get it.
          - about: Marek, surrender, deal
            says: Thirty years I brought her flowers on her birthday. She entered them as a bribe.
        hides:
          - about: the pension fund, money, stolen, figures, stokers, thief
            says: It was a loan. Two hundred thousand at most, and half of those men will never reach sixty. Why have they stopped shovelling?
            evades: The fund is in excellent health. Keep shovelling.
    intel:
      - In Orlov's coat is a telegram with tonight's plan in it, your names included. It was sent from the desk next to your handler's.
    milestone: Stop the train on the viaduct.

epilogue: |
  The train stands ticking in the snow, with six metres to spare. Marek says that it is five point eight.

  A car is waiting at the end of the footpath, and a man from head office is holding the door. She looks at him for some time. "Four thousand a month," she says quietly, "since the spring before last." Then she takes your arm. "Shall we walk?"
